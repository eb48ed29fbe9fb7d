"""A home in a bucket. Every command starts on an empty disk, unless a test names the disk."""

import io
import os
import shutil
import signal
import subprocess
import sys
import uuid
from contextlib import chdir
from pathlib import Path

import dagster as dg
import pyarrow.parquet as pq
import pytest

from sitemap_ingest.collect import recall
from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.collect.logs.land import land_logs
from sitemap_ingest.settings.load import load_config
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse import batch, build
from sitemap_ingest.warehouse.state import change_state, read_state
from sitemap_ingest.warehouse.writer import as_writer, replace_checkpoint
from sitemap_orchestration import build_definitions
from sitemap_orchestration.programs import program
from tests.support.buckets import SECRET
from tests.support.commands import LOOPBACK, command
from tests.support.logs import line
from tests.support.pipeline import Workspace, in_this_process
from tests.support.receivers import Webhook
from tests.support.stored import ARCHIVES, unpack
from tests.support.web import NOINDEX

pytestmark = pytest.mark.slow

PATHS = ["/", "/a", "/b"]


class Team:
    """A sites.yml with the sites `shop` and `blog`, and a bucket."""

    def __init__(self, store, workspace, make_site, monkeypatch):
        self.store, self.workspace, self._monkeypatch = store, workspace, monkeypatch
        self.shop, self.blog, self.webhook = make_site(), make_site(), Webhook(make_site())
        for name, site in (("shop", self.shop), ("blog", self.blog)):
            site.robots()
            site.sitemap("/sitemap.xml", PATHS, lastmod=None)
            for path in PATHS:
                site.page(path, f"<h1>About {path}</h1>" + "".join(f'<a href="{each}">Go</a>' for each in PATHS))
            workspace.add(name, site, alerts=[self.webhook.url])

    def use_disk(self, name=None):
        """Return the home on that disk."""
        self._monkeypatch.setenv("XDG_CACHE_HOME", str(self.workspace.folder / (name or uuid.uuid4().hex)))
        return Home.at(self.store.address)

    def command(self, *arguments, disk=None, status=0):
        self.use_disk(disk)
        with chdir(self.workspace.folder), in_this_process():
            done = command(*arguments, "--home", self.store.address)
        assert done.status == status, done.err
        return done

    def start(self, *arguments):
        self.use_disk()
        words = [sys.executable, *arguments, "--home", self.store.address]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        return subprocess.Popen(words, cwd=self.workspace.folder, env=environment, stderr=subprocess.PIPE, text=True)

    def land(self, name="shop"):
        return land_audit(self.use_disk().landing, load_config(self.workspace.config).site(name))

    def sql(self, query):
        return [tuple(row.values()) for row in self.command("sql", query, "--format", "json").json]


@pytest.fixture
def team(store, tmp_path_factory, make_site, monkeypatch):
    return Team(store, Workspace(tmp_path_factory), make_site, monkeypatch)


AUDIT_COUNTS = "select site_id, count(*) from audits group by all order by all"


def test_machines_take_turns_at_one_history(team, store):
    team.workspace.configure(retention="1s", export_parquet=f"{store.address}/exports")
    first = team.command("run", disk="kept")
    assert f"{store.address}/reports/index.html" in first.err

    team.shop.page("/a", head=NOINDEX)
    team.shop.sitemap("/sitemap.xml", PATHS[:2], lastmod=None)
    team.command("run")
    assert team.blog.statuses("/sitemap.xml") == [200, 304]
    assert ["noindex" in text for text in team.webhook.take()] == [True]

    # The first machine's private marts lack the second day, and its audit of `shop` is no longer landed.
    team.land()
    assert "Deleted 2 audits" in team.command("prune").err
    team.command("run", "--site", "blog", disk="kept")
    assert team.webhook.take() == []
    assert team.sql(AUDIT_COUNTS) == [("blog", 3), ("shop", 3)]
    assert pq.read_table(io.BytesIO(store.get("exports/audits.parquet"))).num_rows == 6

    store.take()
    store.fault = lambda method, key: None if method in ("GET", "HEAD") else 403
    assert team.sql("select url from url_changes") == [(f"{team.shop.url}/b",)]
    assert "noindex" in team.command("report", "--site", "shop", "-o", "-").out
    team.command("diff", "--site", "blog")
    page = team.command("page", f"{team.shop.url}/a", "--format", "json", *LOOPBACK)
    assert "finding_history" in page.out
    assert {each.key for each in store.take()} == {"sitemaps.duckdb"}
    assert "Access was denied" in team.command("run", "--site", "blog", status=2).err
    assert ["The run failed" in text for text in team.webhook.take()] == [True]

    store.fault = lambda method, key: None
    team.command("prune", "--forget", "shop")
    assert [key for key in store.names() if "shop" in key] == []
    assert [key for key in store.names() if SECRET.encode() in store.get(key)] == []

    store.download(team.workspace.home.path)
    team.workspace.configure(export_parquet=None, sites=team.workspace.settings["sites"][1:])
    team.workspace.command("run")
    assert team.workspace.sql(AUDIT_COUNTS) == [("blog", 4)]


def test_a_home_that_returns_from_a_bucket_has_what_happened_there(team, store):
    workspace = team.workspace
    workspace.command("run")
    store.upload(workspace.home.path)
    team.command("prune", "--forget", "blog")
    shutil.rmtree(workspace.home.landing.folder)
    store.download(workspace.home.path)

    workspace.command("run", "--site", "shop")

    assert workspace.sql(AUDIT_COUNTS) == [("shop", 2)]


def test_an_export_that_is_refused_holds_back_nothing_and_is_caught_up(team, store):
    workspace = team.workspace
    workspace.configure(export_parquet=f"{store.address}/exports")
    team.shop.page("/a", head=NOINDEX)
    store.fault = lambda method, key: 403

    assert "Access was denied" in workspace.command("run", "--site", "shop", status=2).stderr
    assert ["noindex" in text for text in team.webhook.take()] == [True]
    assert (workspace.home.reports / "shop.html").exists()

    published = workspace.home.warehouse.stat().st_mtime_ns
    sensor = build_definitions(workspace.config, workspace.home.path).resolve_sensor_def("sitemap_audit_build_landed")
    with dg.DagsterInstance.ephemeral() as instance:
        assert sensor(dg.build_sensor_context(instance=instance)).asset_selection == [
            dg.AssetKey(["sitemap_audit", "parquet"])
        ]
    workspace.command("run", "--site", "shop", "--if-changed", status=2)

    store.fault = lambda method, key: None
    assert "Nothing has changed" in workspace.command("run", "--site", "shop", "--if-changed").stderr
    assert pq.read_table(io.BytesIO(store.get("exports/alerts.parquet"))).num_rows > 0
    store.take()
    workspace.command("run", "--site", "shop", "--if-changed")
    assert (store.take(), workspace.home.warehouse.stat().st_mtime_ns) == ([], published)


def test_a_released_home_is_copied_into_a_bucket_and_rebuilt_there(team, store, tmp_path):
    store.upload(unpack(tmp_path, ARCHIVES[-1]).path)
    history = "select url, change from url_changes order by all"
    before = team.sql(history)

    team.command("rebuild", "--config", team.workspace.config)

    assert (len(before), team.sql(history)) == (2, before)
    assert team.sql("select count(*) from crawler_requests") == [(2,)]
    assert team.sql(AUDIT_COUNTS) == [("shop", 3)]


def test_after_a_writer_is_killed_two_others_wait_for_its_lease_and_alert_once(team):
    team.shop.page("/a", head=NOINDEX)
    killed = team.start("-m", "tests.support.killed", "sitemap_ingest.warehouse.build:replace_warehouse", "", "run")
    assert (killed.communicate(), killed.returncode)[1] == -signal.SIGKILL
    assert "There is no warehouse" in team.command("sql", "select 1", status=2).err

    both = [team.start(program("sitemap-audit"), "run", "--site", name) for name in ("shop", "blog")]
    said = [process.communicate()[1] for process in both]

    assert [process.returncode for process in both] == [0, 0], said
    assert "Waiting for another build" in "".join(said)
    assert team.sql(AUDIT_COUNTS) == [("blog", 2), ("shop", 2)]
    assert len(team.webhook.take()) == 1


def test_a_writer_that_has_lost_its_lease_neither_publishes_nor_sends(team, store, monkeypatch):
    team.shop.page("/a", head=NOINDEX)
    replace_warehouse = build.replace_warehouse

    def lose_the_lease(home, private):
        for key in (key for key in store.names() if key.startswith("leases/") and store.get(key)):
            store.put(key, b"another")
        replace_warehouse(home, private)

    monkeypatch.setattr(build, "replace_warehouse", lose_the_lease)

    assert "lost its lease" in team.command("run", "--site", "shop", status=2).err
    assert "sitemaps.duckdb" not in store.names()
    assert ["The run failed" in text for text in team.webhook.take()] == [True]


def test_runs_on_empty_disks_get_through_a_backlog_of_several_passes_and_then_the_sensor_rests(
    team, store, monkeypatch
):
    monkeypatch.setattr(batch, "MAX_AUDITS", 1)
    team.land("shop"), team.land("blog")

    def definitions():
        team.use_disk()
        return build_definitions(team.workspace.config, store.address)

    with dg.DagsterInstance.ephemeral() as instance, in_this_process():
        sensor = definitions().resolve_sensor_def("sitemap_audit_build_landed")
        context, passes = dg.build_sensor_context(instance=instance), 0
        while passes < 3 and isinstance(sensor(context), dg.RunRequest):
            definitions().resolve_job_def("sitemap_audit_build").execute_in_process(instance=instance)
            passes += 1
        store.take()
        assert (passes, type(sensor(context)), len(store.take())) == (2, dg.SkipReason, 1)

    assert team.sql(AUDIT_COUNTS) == [("blog", 1), ("shop", 1)]
    assert [key for key in store.names() if "handover" in key] == []


def test_an_interrupted_rebuild_is_dropped_once_another_machine_has_pruned(team, tmp_path):
    (tmp_path / "history").write_text("History")
    with as_writer(home := team.use_disk("first")):
        change_state(home, phase="sound", is_replay=True)
    with as_writer(home):
        assert read_state(home).phase == "sound"

    with as_writer(other := team.use_disk()):
        replace_checkpoint(other, tmp_path / "history")

    with as_writer(home):
        assert read_state(home).phase == "changing"


def test_collecting_waits_for_no_build_and_reads_a_bounded_history(team, store, monkeypatch):
    monkeypatch.setattr(recall, "MAX_ROUNDS", 3)
    writer, counts = team.use_disk(), []
    with writer.backend.locked(writer.writer_lock):
        for _ in range(7):
            store.take()
            team.land()
            counts.append(sum(each.method == "GET" and each.key.startswith("landed/") for each in store.take()))

    assert counts[0] == 0 < counts[3] == counts[6]


def test_a_file_that_is_lost_in_the_bucket_is_stored_again_by_the_next_audit(team, store):
    team.land()
    (lost,) = (key for key in store.names() if key.endswith(".urls.parquet"))
    store.delete(lost)
    team.land()

    assert lost in store.names()


def test_new_log_lines_need_no_requests_of_other_days(team, store, tmp_path):
    site = Site(name="shop", url="example.com", logs={"paths": str(tmp_path / "*.log"), "verify": False})

    def land(name, *seconds):
        (tmp_path / name).write_text("".join(line(f"/{second}", second=second) for second in seconds))
        store.take()
        kept = sum(outcome.rows_kept for outcome in land_logs(team.use_disk(), site, pytest.fail))
        return kept, sum(each.method == "GET" and "log_requests" in each.key for each in store.take())

    assert land("monday.log", *range(10)) == (10, 0)
    assert land("tuesday.log", 90_000) == (1, 0)
    assert land("copy.log", *range(1, 11)) == (1, 1)
