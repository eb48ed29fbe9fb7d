"""Replaying, pruning and forgetting never lose history. The home is the stored one of format 1."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from sitemap_ingest.contracts.ledger import SUBMISSIONS
from sitemap_ingest.contracts.pages import PAGES
from sitemap_ingest.errors import StorageError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.sources.ledger import Deliveries
from sitemap_ingest.storage.database import connect
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checkpoint import start_replay
from sitemap_ingest.warehouse.prune import forget, prune
from tests.support.stored import ARCHIVES, damage, unpack

pytestmark = pytest.mark.slow


@pytest.fixture
def build(tmp_path):
    home = unpack(tmp_path)
    home.work.mkdir()
    return Build(home, Project())


def count(database, table="audits"):
    with connect(database, read_only=True) as connection:
        return connection.sql(f"select count(*) from {table}").fetchall()[0][0]


def test_a_replay_starts_from_the_checkpoint_without_a_word(build):
    assert start_replay(build) == ([], False)
    assert count(build.marts_path) == 2


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"damaged")])
def test_without_the_checkpoint_the_published_history_takes_its_place(build, harm):
    harm(build.home.checkpoint)

    (message,) = start_replay(build).messages

    assert "The published history is kept" in message
    assert count(build.marts_path) == count(build.home.checkpoint) == 3


@pytest.mark.parametrize(
    ("pattern", "harm"),
    [
        ("logs/rows/*.log_requests.parquet", damage),
        ("logs/*.json", Path.unlink),
        ("search_console/rows/*.console_performance.parquet", Path.unlink),
        ("rows/*.pages.parquet", damage),
    ],
)
def test_a_replay_keeps_the_published_tables_when_landed_data_is_damaged(tmp_path, pattern, harm):
    home = unpack(tmp_path, ARCHIVES[1])
    home.work.mkdir()
    build = Build(home, Project())
    with connect(home.checkpoint) as checkpoint:
        checkpoint.execute("delete from imports; delete from crawler_requests")
    for path in (home.landing.folder / "shop").glob(pattern):
        harm(path)

    (message,), has_damage = start_replay(build)
    build.load()

    assert ("The published history is kept" in message, has_damage) == (True, pattern.endswith("parquet"))
    assert [count(build.marts_path, table) for table in ("urls", "crawler_requests", "search_performance")] == [3, 2, 1]
    assert (count(home.checkpoint, "crawler_requests"), any(build.state.batch.new.values())) == (2, False)


@pytest.mark.parametrize("start", [start_replay, Build.load])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text(path.read_text().replace(":", "?"))])
def test_published_submissions_outlive_their_ledger(build, start, harm):
    ledger = build.home.ledger
    sent = ledger.table(SUBMISSIONS)
    harm(build.home.ledger.folder / "shop.jsonl")

    start(build)
    build.restore_ledger()

    assert (ledger.table(SUBMISSIONS), sent.num_rows) == (sent, 1)


def test_the_loss_of_both_files_is_said(build):
    build.home.checkpoint.unlink()
    build.home.warehouse.unlink()

    (message,) = start_replay(build).messages

    assert message.startswith("shop had earlier audits")


def test_an_audit_cannot_be_dropped_from_a_history_that_cannot_be_replayed(build):
    with pytest.raises(StorageError, match="prune --forget shop"):
        start_replay(build, dropped=build.home.landing.ids("shop")[:1])


def test_a_site_is_forgotten_after_a_replay_that_was_cut_short(build):
    start_replay(build)

    forget(build, "shop")

    assert [count(build.home.warehouse, table) for table in ("audits", "urls", "submissions")] == [0, 0, 0]
    assert (count(build.home.checkpoint), build.waiting(), list(build.home.ledger.folder.glob("*.jsonl"))) == (
        0,
        {},
        [],
    )


def test_a_build_that_died_in_dbt_is_begun_again_from_the_published_file(build):
    build.load()
    with pytest.raises(KeyboardInterrupt), build.modelling([], []), connect(build.marts_path) as marts:
        marts.execute("delete from audits")
        raise KeyboardInterrupt

    build.load()

    assert count(build.marts_path) == 3


def test_rows_that_format_1_doubled_are_dropped(build):
    with connect(build.home.warehouse) as published:
        published.execute("insert into audits from audits")
    build.load()

    with build.modelling([], []):
        assert count(build.marts_path) == 3


def test_a_damaged_latest_audit_is_not_replaced_by_an_older_one(build):
    build.home.landing.open(build.home.landing.ids("shop")[-1]).parts(PAGES)[0].write_bytes(b"damaged")

    build.load()

    assert build.state.batch.again == []


def test_a_history_that_still_holds_a_dropped_audit_of_the_future_stops_with_the_next_step(build):
    with connect(build.home.warehouse) as published:
        published.execute(
            "update audits set audit_id = replace(audit_id, '/2', '/3') where audit_id = ?",
            build.home.landing.ids("shop")[-1:],
        )

    for attempt in (build.load, lambda: start_replay(build), lambda: prune(build, datetime.now(UTC))):
        with pytest.raises(StorageError, match="--without-future"):
            attempt()


def test_a_replay_takes_every_source_whichever_was_asked_for(build):
    start_replay(build)

    build.load([Deliveries()])

    assert build.state.batch.new["audits"] == build.home.landing.ids("shop")[-1:]
