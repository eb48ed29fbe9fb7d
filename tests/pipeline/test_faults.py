"""One home that suffers every fault in turn. Each day lists one URL more, so history shows what is lost or doubled."""

import json
import resource
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import duckdb
import pytest

from sitemap_orchestration.instance import open_instance
from tests.support.pipeline import Workspace
from tests.support.web import Response, WebSite

pytestmark = pytest.mark.xdist_group("faults")

KEY = "0123456789abcdef"
ROOT = Path(__file__).parents[2]


class Shop(Workspace):
    def __init__(self, tmp_path_factory):
        super().__init__(tmp_path_factory)
        self.site, self.inbox, self.paths = WebSite(), WebSite(), []
        self.inbox.otherwise = Response("ok")
        self.site.robots()
        self.site.routes[f"/{KEY}.txt"] = Response(KEY, content_type="text/plain")
        self.site.index("/sitemap.xml", ["/old.xml", "/new.xml"])
        self.site.sitemap("/old.xml", ["/old"])
        submit = {"indexnow": {"key": KEY, "endpoint": f"{self.inbox.url}/indexnow"}}
        self.add("shop", self.site, pages={"max_pages": 0}, submit=submit)
        self.next_day()

    def next_day(self):
        self.paths.append(f"/day-{len(self.paths)}")
        self.site.sitemap("/new.xml", self.paths)

    def start(self, **options):
        return subprocess.Popen(
            self.arguments("run"), cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
        )

    def assert_each_day_counts_once(self):
        later = sorted(self.site.url + path for path in self.paths[1:])
        sent = [url for request in self.inbox.requests for url in json.loads(request.body)["urlList"]]
        assert self.sql("select url, change from url_changes order by all") == [(url, "added") for url in later]
        assert self.sql("select count(*) from url_history") == [(len(self.paths) + 1,)]
        assert [row[0] for row in self.sql("from audits select audit_id order by all")] == self.home.landing.ids("shop")
        assert sorted(sent) == later
        assert list(self.home.path.rglob("*.partial")) == []


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Shop(tmp_path_factory)
    shop.command("run")
    yield shop
    shop.site.close()
    shop.inbox.close()


@pytest.mark.parametrize(
    ("place", "text", "is_published"),
    [
        pytest.param("pathlib:Path.replace", "/audits/", False, id="before the manifest"),
        pytest.param("sitemap_ingest.sources.audits:_load_files", "name='urls'", False, id="while loading"),
        pytest.param("sitemap_cli.output.terminal:Activity.show", "Built 60 of", False, id="while dbt runs"),
        pytest.param("pathlib:Path.replace", "sitemaps.duckdb", False, id="while publishing"),
        pytest.param("sitemap_ingest.warehouse.build:Build._note", "'published'", True, id="after publishing"),
    ],
)
def test_a_killed_run_leaves_a_whole_warehouse(shop, place, text, is_published):
    before = shop.sql("select count(*) from urls")
    shop.next_day()
    arguments = [*shop.arguments("run", "--config", shop.config)[1:]]

    done = subprocess.run([sys.executable, "-m", "tests.support.killed", place, text, *arguments], cwd=ROOT)

    assert done.returncode == -signal.SIGKILL
    assert shop.sql("select count(*) from urls") == ([(len(shop.paths) + 1,)] if is_published else before)


def test_ctrl_c_ends_a_run_at_once_and_without_a_traceback(shop):
    asked, listing = threading.Event(), shop.site.routes["/old.xml"]
    shop.site.routes["/old.xml"] = lambda request, handler: asked.set() or time.sleep(20)
    run = shop.start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert asked.wait(120)

    run.send_signal(signal.SIGINT)
    message = run.communicate()[1]

    shop.site.routes["/old.xml"] = listing
    assert (run.returncode, message.splitlines()[-1]) == (130, "Interrupted.")
    assert "Traceback" not in message


def test_a_full_disk_is_named_and_leaves_the_warehouse(shop):
    published = shop.home.warehouse.read_bytes()
    room = len(published) // 2
    shop.next_day()

    run = shop.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    message = run.communicate()[1]

    assert run.returncode == 2
    assert "free space" in message
    assert "Traceback" not in message
    assert shop.home.warehouse.read_bytes() == published


def test_two_runs_at_once_recover_from_all_that_while_an_analyst_holds_the_file(shop):
    shop.next_day()
    with duckdb.connect(shop.home.warehouse) as analyst:
        seen = analyst.sql("select count(*) from urls").fetchall()

        runs = [shop.start(), shop.start()]
        messages = [run.communicate()[1] for run in runs]

        assert [run.returncode for run in runs] == [0, 0], messages
        assert analyst.sql("select count(*) from urls").fetchall() == seen
    shop.assert_each_day_counts_once()


def test_dagster_counts_no_killed_run_as_running(shop):
    with open_instance(shop.home) as instance:
        assert {run.status.value for run in instance.get_runs()} == {"SUCCESS", "FAILURE"}


def test_a_site_that_fails_halfway_loses_no_url(shop):
    def hang_up(request, handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 900\r\n\r\n<urlset><url><loc>")

    shop.site.routes["/old.xml"] = hang_up
    shop.next_day()

    shop.command("run")

    assert shop.sql("select is_complete from audits order by started_at desc limit 1") == [(False,)]
    shop.assert_each_day_counts_once()
