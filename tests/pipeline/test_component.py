"""The manual's deployments: a team's own Dagster project with a run launcher and a catalogue, and a GitHub workflow."""

import json
import os
import subprocess
from pathlib import Path

import dagster as dg
import pytest
import yaml

from sitemap_orchestration.programs import program, running
from tests.manual.pages import ROOT, examples
from tests.support.commands import command
from tests.support.judge import site_entry
from tests.support.postgres import postgres_server
from tests.support.programs import wait_for
from tests.support.receivers import Program, Webhook
from tests.support.web import NOINDEX

pytestmark = pytest.mark.slow


def example(word):
    [block] = [block for block in examples("docs/deployment.md", "yaml") if word in block]
    return block


def instance_settings(disks):
    def in_postgres(module, name):
        config = {"postgres_url": {"env": "DAGSTER_PG_URL"}}
        return {"module": f"dagster_postgres.{module}", "class": name, "config": config}

    return yaml.safe_load(example("dagster_openlineage")) | {
        "run_storage": in_postgres("run_storage", "PostgresRunStorage"),
        "schedule_storage": in_postgres("schedule_storage", "PostgresScheduleStorage"),
        "run_launcher": {"module": "tests.support.launcher", "class": "EmptyDiskLauncher", "config": {"disks": disks}},
        "compute_logs": {"module": "dagster.core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"},
        "telemetry": {"enabled": False},
    }


def test_a_scaffolded_project_audits_with_runs_that_share_only_the_bucket(store, make_site, tmp_path, monkeypatch):
    site, webhook, catalogue = make_site(), Webhook(make_site()), Program(make_site())
    site.robots()
    site.sitemap("/sitemap.xml", ["/a"])
    site.page("/a", head=NOINDEX)
    project, disks = tmp_path / "team", tmp_path / "disks"
    for folder in (disks, tmp_path / "dagster", tmp_path / "services"):
        folder.mkdir()
    (tmp_path / "dagster" / "dagster.yaml").write_text(yaml.safe_dump(instance_settings(str(disks))))
    for name, value in {
        "HOME": tmp_path,
        "DAGSTER_HOME": tmp_path / "dagster",
        "DAGSTER_DG_UPDATE_CHECK_ENABLED": 0,
        "OPENLINEAGE_URL": catalogue.server.url,
        "SITEMAP_AUDIT_HOME": store.address,
        "PYTHONPATH": os.pathsep.join([str(project / "src"), str(ROOT)]),
        "PATH": os.pathsep.join([str(Path(program("dg")).parent), os.environ["PATH"]]),
    }.items():
        monkeypatch.setenv(name, str(value))

    def run(*words, cwd=project):
        done = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    with postgres_server(tmp_path / "services") as postgres:
        monkeypatch.setenv("DAGSTER_PG_URL", postgres.replace("postgresql:", "postgresql+psycopg2:"))
        run("create-dagster", "project", "team", "--no-uv-sync", cwd=tmp_path)
        run("dg", "scaffold", "defs", "sitemap_orchestration.SitemapAuditComponent", "sitemaps")
        folder = project / "src/team/defs/sitemaps"
        (folder / "defs.yaml").write_text(example("SitemapAuditComponent"))
        # Its schedule never fires during the test.
        entry = site_entry(site, "shop", alerts=[webhook.url], schedule="0 0 29 2 *")
        (folder / "sites.yml").write_text(json.dumps({"export_postgres": postgres, "sites": [entry]}))
        run("dg", "check", "defs")

        location, log = ("-m", "team.definitions"), tmp_path / "daemon.log"
        with (
            dg.DagsterInstance.get() as instance,
            running("The daemon", [program("dagster-daemon"), "run", *location], log, cwd=project),
        ):
            run(
                "dagster",
                "job",
                "launch",
                *location,
                "-j",
                "sitemap_audit_collect",
                "--tags",
                '{"dagster/partition": "shop"}',
            )
            builds = dg.RunsFilter(job_name="sitemap_audit_build")
            wait_for(
                lambda: [each for each in instance.get_runs() if each.is_failure or each in instance.get_runs(builds)],
                900,
                2,
            )
            wait_for(lambda: all(each.is_finished for each in instance.get_runs()), 900, 2)
            runs = instance.get_runs()
            exported = instance.get_latest_materialization_event(dg.AssetKey(["sitemap_audit", "postgres"]))

    assert [(each.job_name, each.is_success) for each in runs] == [
        ("sitemap_audit_build", True),
        ("sitemap_audit_collect", True),
    ], log.read_text()[-5000:]
    assert len(list(disks.iterdir())) == 2
    assert "Causes to fix" in runs[1].tags["sitemap_audit/verdict"]
    assert exported.asset_materialization.metadata["sites_written"].value == "shop"
    assert ["noindex" in text for text in webhook.take()] == [True]
    assert command("sql", "select url from urls", "--format", "json").json == [{"url": f"{site.url}/a"}]

    facets = {
        output["name"]: output["facets"]
        for event in catalogue.take()
        for output in event.get("outputs") or ()
        if output["facets"]
    }
    assert "url" in [field["name"] for field in facets["sitemap_audit/urls"]["schema"]["fields"]]
    reached, frontier = set(), {("sitemap_audit/urls", "url")}
    while frontier:
        reached |= frontier
        fields = (
            facets.get(name, {}).get("columnLineage", {}).get("fields", {}).get(column) for name, column in frontier
        )
        frontier = {
            (each["name"], each["field"]) for field in fields if field for each in field["inputFields"]
        } - reached
    assert ("sitemap_audit/raw/urls", "url") in reached


def test_the_workflow_fits_githubs_schema(tmp_path):
    (tmp_path / "audit.yml").write_text(example("runs-on"))

    check = [program("check-jsonschema"), "--builtin-schema", "vendor.github-workflows", tmp_path / "audit.yml"]
    assert subprocess.run(check, capture_output=True, text=True).stdout.strip() == "ok -- validation done"
