"""The real daemon, Redis, Postgres and two Celery workers, all started by `ui --workers 2`."""

import os
import re
import signal
import subprocess
import threading
from pathlib import Path

import pytest
import requests

from tests.support.pipeline import Workspace
from tests.support.postgres import need_services
from tests.support.programs import free_port, wait_for

pytestmark = pytest.mark.slow

RUNS = "{ runsOrError { ... on Runs { results { jobName status runConfigYaml tags { key value } } } } }"
SCHEDULES = """
    { workspaceOrError { ... on Workspace { locationEntries { locationOrLoadError { ... on RepositoryLocation {
        repositories { schedules { id name } } } } } } } }
"""


@pytest.fixture
def workspace(tmp_path_factory):
    need_services()
    return Workspace(tmp_path_factory)


def ask(port, query):
    return requests.post(f"http://127.0.0.1:{port}/graphql", json={"query": query}, timeout=60).json()["data"]


def test_a_schedule_fires_and_is_published_although_its_worker_is_killed(workspace, make_site):
    site, asked, killed = make_site(), threading.Event(), threading.Event()
    site.robots()
    listing = site.sitemap("/sitemap.xml", ["/a", "/b"])

    def answer_after_the_kill(request, handler):
        asked.set()
        killed.wait(120)
        return listing

    site.routes["/sitemap.xml"] = answer_after_the_kill
    workspace.add("shop", site, pages={"max_pages": 0}, schedule="* * * * *", limits={"timeout": 120})
    workspace.add("typo", site, pagse={})
    port, said = free_port(), workspace.folder / "said"
    with said.open("w") as output:
        ui = subprocess.Popen(
            workspace.arguments("ui", "--workers", 2, "--port", port), cwd=workspace.folder, stderr=output
        )
    try:
        wait_for(lambda: asked.is_set() or ui.poll() is not None)
        assert ui.poll() is None, said.read_text()
        # One tick is enough, and a later one would hide a lost run.
        (location,) = ask(port, SCHEDULES)["workspaceOrError"]["locationEntries"]
        schedule, _ = location["locationOrLoadError"]["repositories"][0]["schedules"]
        ask(port, f'mutation {{ stopRunningSchedule(id: "{schedule["id"]}") {{ __typename }} }}')
        workers = re.findall(r"is process (\d+)\. Its log is (.*)\.$", said.read_text(), re.MULTILINE)
        busy = next(int(pid) for pid, log in workers if "received" in Path(log).read_text())
        os.killpg(busy, signal.SIGKILL)
        killed.set()

        def finished_runs():
            runs = ask(port, RUNS)["runsOrError"]["results"]
            is_over = all(run["status"] in ("SUCCESS", "FAILURE") for run in runs)
            return is_over and {run["jobName"] for run in runs} >= {"sitemap_audit_build"} and runs

        runs = wait_for(finished_runs, seconds=600, pause=2)
    except AssertionError:
        print(*(log.read_text()[-5000:] for log in workspace.home.path.glob("dagster-cluster/*.log")), ask(port, RUNS))
        raise
    finally:
        killed.set()
        ui.terminate()
        status = ui.wait(120)

    collected = [run for run in runs if run["jobName"] == "sitemap_audit_collect"]
    assert (status, len(workers)) == (0, 2)
    assert all("Warning: typo cannot be audited" in Path(log).read_text() for _, log in workers)
    assert [run["status"] for run in runs if run is not collected[-1]] == ["SUCCESS"] * (len(runs) - 1)
    assert collected[-1]["status"] == "FAILURE"
    assert any({"key": "dagster/retry_number", "value": "1"} in run["tags"] for run in collected)
    assert "redis" not in str(runs)
    assert {"key": "dagster/schedule_name", "value": "sitemap_audit_collect_shop"} in collected[-1]["tags"]
    assert len(site.statuses("/sitemap.xml")) == len(collected)
    assert len(workspace.home.landing.ids("shop")) == len(collected) - 1
    assert workspace.sql("select url from urls order by url") == [(f"{site.url}/a",), (f"{site.url}/b",)]


def test_a_worker_says_which_variable_it_lacks(tmp_path_factory):
    assert "Set SITEMAP_AUDIT_BROKER" in Workspace(tmp_path_factory).command("worker", status=2).stderr
