import subprocess
import sys
import threading
from types import SimpleNamespace

import dagster as dg
import pytest

from sitemap_ingest.collect.watch import comparing
from sitemap_orchestration import build_definitions
from sitemap_orchestration.defs.audits import watch
from tests.support.pipeline import Workspace
from tests.support.watched import open_shop, write
from tests.support.web import NOINDEX, Response, WebSite

pytestmark = pytest.mark.slow

POSTS = [f"/teas/{number}/" for number in range(30)]
WITHOUT_FRAMEWORKS = """
import atexit, sys, time, sitemap_cli
atexit.register(lambda: print(sorted({"dagster", "dbt"} & sys.modules.keys()), time.process_time()))
sitemap_cli.main()
"""


def files(home):
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in home.path.rglob("*")}


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """An audit lands unbuilt. The site breaks while its webhook is down, the webhook returns, and the site is fixed."""
    shop, inbox, seen = open_shop(WebSite(), POSTS), WebSite(), SimpleNamespace()
    workspace = Workspace(tmp_path_factory)
    workspace.add("shop", shop, alerts=inbox.url)

    def audits():
        return workspace.sql("select count(*) from audits")[0][0]

    inbox.otherwise = Response("ok")
    workspace.land()
    workspace.command("run", "--if-changed")
    seen.audits_after_backlog = audits()

    before, arguments = files(workspace.home), workspace.arguments("run", "--if-changed")[1:]
    command = [sys.executable, "-c", WITHOUT_FRAMEWORKS, *arguments]
    seen.quiet = subprocess.run(command, cwd=workspace.folder, capture_output=True, text=True, check=False)
    seen.is_untouched = files(workspace.home) == before

    inbox.otherwise = Response("Down", 500)
    write(shop, "/", head=NOINDEX)
    seen.changed = workspace.command("run", "--if-changed")
    seen.failing = workspace.command("run", "--if-changed", "--fail-on-rule", "warning", status=1)
    workspace.command("run", "--if-changed", "--fail-on-rule", "critical")
    inbox.otherwise = Response("ok")
    inbox.requests.clear()
    workspace.command("run", "--if-changed")
    workspace.command("run", "--if-changed")
    seen.resent, seen.audits_after_change = [request.body.decode() for request in inbox.requests], audits()

    robots, shop.routes["/robots.txt"] = shop.routes["/robots.txt"], Response("Slow down", 429)
    seen.unseen = workspace.command("run", "--if-changed", "--fail-on-rule", "critical", status=2)
    shop.routes["/robots.txt"] = robots

    write(shop, "/")
    shop.requests.clear()
    workspace.command("run", "--recheck")
    seen.rechecked = {request.path for request in shop.requests}
    seen.causes = workspace.sql("select code from causes where severity in ('fatal', 'error') or code like '%NOINDEX'")
    yield seen
    shop.close()
    inbox.close()


def test_an_audit_that_landed_unbuilt_is_built_and_not_repeated(story):
    assert story.audits_after_backlog == 1


def test_without_a_change_nothing_is_stored_and_no_framework_is_imported(story):
    frameworks, seconds = story.quiet.stdout.split()
    assert (story.quiet.returncode, story.quiet.stderr) == (0, "Nothing has changed on shop.\n")
    assert (frameworks, story.is_untouched) == ("[]", True)
    assert float(seconds) < 2


def test_a_change_is_named_and_audited_once(story):
    assert "shop: The robots directive of http" in story.changed.stderr
    assert story.audits_after_change == 2


def test_an_unchanged_site_still_fails_its_rules(story):
    assert ("Nothing has changed" in story.failing.stderr, "FAIL" in story.failing.stdout) == (True, True)


def test_a_site_that_cannot_be_seen_does_not_pass(story):
    assert "answered 429" in story.unseen.stderr
    assert "The last audit of shop may be out of date" in story.unseen.stderr


def test_an_alert_that_failed_is_sent_by_the_next_watch_and_only_once(story):
    assert "was not delivered" in story.failing.stderr
    assert ["noindex" in message for message in story.resent] == [True]


def test_a_recheck_confirms_a_fix_from_few_pages(story):
    assert ({"/robots.txt", "/sitemap.xml", "/"} <= story.rechecked, story.causes) == (True, [])
    assert len(story.rechecked.intersection(POSTS)) < 10


def test_the_two_flags_exclude_each_other(tmp_path_factory):
    assert (
        "Pass one of them" in Workspace(tmp_path_factory).command("run", "--if-changed", "--recheck", status=2).stderr
    )


def test_the_sensor_runs_only_for_a_changed_site_and_does_not_wait_for_one_that_hangs(
    tmp_path_factory, make_site, monkeypatch
):
    monkeypatch.setattr(comparing, "SECONDS_BEFORE_SECOND_LOOK", 0)
    shop, slow, unwatched = (open_shop(make_site()) for _ in range(3))
    workspace = Workspace(tmp_path_factory)
    workspace.add("shop", shop, watch="1s")
    workspace.add("slow", slow, watch="5m")
    workspace.add("unwatched", unwatched)
    workspace.land()
    unwatched.requests.clear()
    defs = build_definitions(workspace.config, workspace.home.path)
    sensor, repository = defs.resolve_sensor_def("sitemap_audit_watch_sites"), defs.get_repository_def()
    cursor = None

    def tick():
        nonlocal cursor
        result = sensor.evaluate_tick(dg.build_sensor_context(instance, cursor=cursor, repository_def=repository))
        cursor = result.cursor
        return result

    with dg.DagsterInstance.ephemeral() as instance:
        assert tick().skip_message == "Nothing has changed on shop, slow."
        slow.requests.clear()
        assert (tick().run_requests, slow.requests) == ([], [])

        cursor, may_answer = None, threading.Event()
        slow.routes["/robots.txt"] = lambda *_: may_answer.wait(20) and Response("Down", 500)
        write(shop, "/", head=NOINDEX)
        with monkeypatch.context() as patch:
            patch.setattr(watch, "SECONDS_TO_WAIT", 2)
            (request,) = tick().run_requests
        assert (request.partition_key, "robots directive" in request.tags["sitemap_audit/change"]) == ("shop", True)

        job = defs.resolve_job_def("sitemap_audit_collect")
        assert job.execute_in_process(request.run_config, instance, partition_key="shop").success
        may_answer.set()
        (later,) = next(filter(None, (tick().run_requests for _ in range(20))))
        assert later.partition_key == "slow"

        write(shop, "/")
        tags = {"dagster/partition": "shop"}
        instance.add_run(dg.DagsterRun(job.name, status=dg.DagsterRunStatus.STARTED, tags=tags))
        assert (tick().run_requests, unwatched.requests) == ([], [])
