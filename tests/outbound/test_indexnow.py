import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import chain

import pytest

from sitemap_ingest.contracts.ledger import SUBMISSIONS
from sitemap_ingest.outbound.submit import Submission, submit
from sitemap_ingest.settings.sites import Site
from tests.support.receivers import IndexNow
from tests.support.web import Response

KEY = "0123456789abcdef"
MANY = [f"/{number}" for number in range(20_001)]


@pytest.fixture
def engine(make_site, site):
    site.routes[f"/{KEY}.txt"] = Response(KEY)
    return IndexNow(make_site())


@pytest.fixture
def settings(site, engine):
    indexnow = {"key": KEY, "endpoint": engine.url}
    return {"name": "shop", "url": site.url, "allow_hosts": "127.0.0.1", "submit": {"indexnow": indexnow}}


@pytest.fixture
def run(warehouse, ledger, settings):
    return lambda **options: submit(warehouse.connection.cursor(), Site(**settings), ledger, **options)


@pytest.fixture
def sent(engine, site):
    return lambda: sorted(url.removeprefix(site.url) for url in chain(*engine.take()))


def test_nothing_is_sent_without_an_audit_or_a_change(warehouse, run, engine):
    assert run() == []
    warehouse.audit()
    warehouse.audit(site="another", changes=["/a"])
    assert (run(force=True), engine.server.requests) == ([], [])


def test_a_change_is_sent_once_and_logged(warehouse, run, sent, ledger, site):
    host = site.url.removeprefix("http://")
    warehouse.audit(changes=["/a", "/b"])
    assert run() == [Submission("indexnow", host, count=2, response_code=200)]
    assert run(force=True) == []
    warehouse.audit(changes=["/b"])
    run()
    assert sent() == ["/a", "/b", "/b"]
    rows = ledger.table(SUBMISSIONS).select(["site_id", "engine", "subject", "url_count", "response_code", "error"])
    assert [tuple(row.values()) for row in rows.to_pylist()] == [
        ("shop", "indexnow", host, 2, 200, None),
        ("shop", "indexnow", host, 1, 200, None),
    ]


def test_a_url_that_changed_in_several_unsent_audits_goes_once(warehouse, run, sent):
    warehouse.audit(changes=["/a", "/b"])
    warehouse.audit(changes=["/b", "/c"])
    run()
    assert sent() == ["/a", "/b", "/c"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Response("No", 404), "answered 404"),
        (Response("Down", 503), "answered 503"),
        (Response(f"<html>No page {KEY}.txt</html>"), "does not hold the key"),
        (Response("another-key"), "does not hold the key"),
        (Response(""), "does not hold the key"),
    ],
)
def test_changes_are_held_until_the_key_file_is_served(warehouse, run, sent, engine, site, answer, cause):
    site.routes[f"/{KEY}.txt"] = answer
    warehouse.audit(changes=["/a"])
    [held] = run()
    assert (cause in held.error, KEY in held.error, held.count, engine.server.requests) == (True, False, 1, [])
    site.routes[f"/{KEY}.txt"] = Response(f"\ufeff{KEY}\r\n")
    engine.script = [lambda request: engine.accepted.append(json.loads(request.body)["urlList"]) or Response()]
    warehouse.audit(at=warehouse.today + timedelta(weeks=5))
    run()
    assert sent() == ["/a"]


def test_202_counts_as_accepted_once_the_key_file_was_seen(warehouse, run, engine):
    warehouse.audit(changes=["/a"])
    engine.script = [Response(status=202)]
    assert [one.ok for one in run()] == [True]
    assert run(force=True) == []


def test_urls_are_spelled_as_rfc_3986_asks(warehouse, run, sent, site):
    warehouse.audit(changes=["/größe", "/a b|c?d[]=100%#top", "/a%20b%7Cc?d%5B%5D=100%25", site.url.upper() + "/A"])
    run()
    assert sent() == ["/A", "/a%20b%7Cc?d%5B%5D=100%25", "/gr%C3%B6%C3%9Fe"]


def test_only_the_sites_own_hosts_are_sent_and_no_login(warehouse, run, site):
    urls = [
        "/a",
        "https://other.test/a",
        "https://bücher.test/a",
        "http://bücher.test/b",
        "https://me:pw@bücher.test/c",
    ]
    warehouse.audit(changes=urls, hosts=["127.0.0.1", "xn--bcher-kva.test"])
    assert {one.subject: one.urls for one in run(dry_run=True)} == {
        site.url.removeprefix("http://"): (f"{site.url}/a",),
        "xn--bcher-kva.test": ("http://xn--bcher-kva.test/b", "https://xn--bcher-kva.test/a"),
    }


def test_a_host_that_fails_holds_no_other_back_and_catches_up(warehouse, run, sent, make_site):
    second = make_site()
    warehouse.audit(changes=["/a", f"{second.url}/b"])
    assert sorted(one.ok for one in run()) == [False, True]
    assert sent() == ["/a"]
    second.routes[f"/{KEY}.txt"] = Response(KEY)
    warehouse.audit(at=warehouse.today + timedelta(weeks=5))
    run()
    assert sent() == [f"{second.url}/b"]


def test_a_failure_waits_for_a_new_audit_or_force_and_quotes_no_key(warehouse, run, sent, engine, tmp_path):
    warehouse.audit(changes=["/a"])
    engine.script = [Response(f"Bad key {KEY}", 403), Response(status=429)]
    [failed] = run()
    assert failed.error.startswith("IndexNow answered 403. It could not verify the key.")
    assert run() == []
    assert [one.response_code for one in run(force=True)] == [429]
    warehouse.audit()
    run()
    assert sent() == ["/a"]
    assert KEY not in (tmp_path / "ledger/shop.jsonl").read_text()


def test_a_partly_failed_series_goes_on_where_it_stopped(warehouse, run, sent, engine, tmp_path):
    warehouse.audit(changes=MANY)
    engine.script = [None, Response(status=500)]
    assert [(one.count, one.ok) for one in run()] == [(10_000, True), (10_000, False)]
    warehouse.audit(changes=["/new"])
    assert [(one.count, one.ok) for one in run()] == [(10_000, True), (2, True)]
    assert sent() == sorted([*MANY, "/new"])
    assert (tmp_path / "ledger/shop.jsonl").stat().st_size < 2000


def test_a_kill_within_a_series_loses_and_doubles_nothing(warehouse, run, sent, engine, settings, tmp_path):
    warehouse.audit(changes=MANY)
    file = tmp_path / "published.duckdb"
    warehouse.connection.execute(f"attach '{file}' as copied; copy from database memory to copied; detach copied")
    program = """
import json, sys, duckdb
from sitemap_ingest.storage.ledger import Ledger
from sitemap_ingest.outbound.submit import submit
from sitemap_ingest.settings.sites import Site
submit(duckdb.connect(sys.argv[1], read_only=True), Site(**json.loads(sys.argv[2])), Ledger(sys.argv[3]))
"""
    engine.script = [None, lambda request: process.kill()]
    process = subprocess.Popen([sys.executable, "-c", program, file, json.dumps(settings), tmp_path / "ledger"])
    assert process.wait() == -9
    assert [one.count for one in run()] == [10_000, 1]
    assert sent() == sorted(MANY)


def test_rebuilt_tables_in_another_order_send_nothing_again(warehouse, run, sent):
    warehouse.audit(changes=["/a", "/b"])
    run()
    warehouse.connection.execute("create or replace table url_changes as from url_changes order by url_key desc")
    assert (run(force=True), sent()) == ([], ["/a", "/b"])


def test_runs_at_once_send_each_change_once(warehouse, run, sent):
    warehouse.audit(changes=["/a"])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: run(), range(4)))
    assert sent() == ["/a"]


def test_nothing_is_sent_that_a_full_disk_could_not_record(warehouse, run, sent, full_disk):
    warehouse.audit(changes=["/a"])
    with full_disk(1000):
        [held_back] = run()
    assert ("free space" in held_back.error, sent()) == (True, [])
    run()
    assert sent() == ["/a"]


def test_a_new_configuration_begins_with_the_last_week(warehouse, run, sent):
    warehouse.audit(changes=["/old"])
    warehouse.audit(changes=["/recent"], at=warehouse.today + timedelta(days=400))
    warehouse.audit(changes=["/today"])
    run()
    assert sent() == ["/recent", "/today"]


def test_changes_are_kept_through_weeks_without_a_build(warehouse, run, sent):
    warehouse.audit()
    run()
    warehouse.audit(changes=["/a"])
    warehouse.audit(at=warehouse.today + timedelta(weeks=5))
    run()
    assert sent() == ["/a"]


def test_a_key_file_in_a_folder_vouches_for_that_folder(warehouse, run, sent, settings, site):
    site.routes["/docs/key.txt"] = Response(KEY)
    settings["submit"]["indexnow"]["key_location"] = f"{site.url}/docs/key.txt"
    warehouse.audit(changes=["/docs/a", "/docs-old/b", "/c"])
    accepted, left_out = run()
    assert (accepted.ok, sent()) == (True, ["/docs/a"])
    assert (left_out.count, "`key_location`" in left_out.error) == (2, True)


def test_a_dry_run_shows_the_urls_and_leaves_no_trace(warehouse, run, engine, site, tmp_path):
    warehouse.audit(changes=["/b", "/a"])
    assert [one.urls for one in run(dry_run=True)] == [(f"{site.url}/a", f"{site.url}/b")]
    assert (engine.server.requests, list(tmp_path.iterdir())) == ([], [])


def test_a_position_from_a_clock_years_ahead_holds_nothing_back(warehouse, run, sent):
    warehouse.audit(changes=["/a"], at=datetime.now(UTC) + timedelta(days=700))
    run()
    warehouse.connection.execute("delete from audits; delete from url_changes")
    warehouse.audit(changes=["/b"], at=datetime.now(UTC))
    run()
    assert sent() == ["/a", "/b"]
