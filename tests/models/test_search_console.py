"""The marts of Search Console over two builds. Each site tells one story."""

from collections import defaultdict
from datetime import UTC, date, datetime
from itertools import count

import pytest

from sitemap_ingest.judge.project import Project
from sitemap_ingest.sources.search_console import SEARCH_CONSOLE
from sitemap_ingest.sources.source import load_table
from sitemap_ingest.storage.database import connect
from tests.support.history import Dbt, Snapshot

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("search_console_marts")]

TABLES = ("search_periods", "search_performance", "index_status", "sitemap_status")
ROWS = {"performance": "console_performance", "indexing": "console_indexing", "sitemaps": "console_sitemaps"}
REASONS = {
    "Crawled - currently not indexed": False,
    "Excluded by ‘noindex’ tag": False,
    "Blocked by robots.txt": False,
    "Indexed, though blocked by robots.txt": True,
    "Indexiert, obwohl durch robots.txt-Datei blockiert": True,
    "Page indexed without content": True,
    "Rastreada: actualmente sin indexar": False,
}


def batches():
    numbers, first, second = count(1), defaultdict(list), defaultdict(list)

    def land(batch, site, subject, origin, days, *rows, is_dated=True):
        key = {"site_id": site, "import_id": f"{site}/{next(numbers):03}", "item": 1}
        period = {"period_start": date(2025, 3, days[0]), "period_end": date(2025, 3, days[-1])} if is_dated else {}
        facts = {"subject": subject, "origin": origin, "is_cut": False, "is_partial": False}
        batch["console_reports"].append(key | facts | period | {"as_of": datetime(2025, 3, days[-1], tzinfo=UTC)})
        batch[ROWS[subject]] += [key | {"row_number": number, "url": "/a"} | row for number, row in enumerate(rows, 1)]

    def clicks(batch, site, origin, days, *counts, **options):
        rows = ({"clicks": each, "impressions": 10 * each, "position": each} for each in counts)
        land(batch, site, "performance", origin, days, *rows, **options)

    clicks(first, "exports", "export", (1, 5), 1)
    clicks(first, "exports", "export", (6, 15), 2)
    clicks(second, "exports", "export", (10, 20), 4)
    clicks(second, "exports", "export", (7, 12), 8)
    clicks(first, "undated", "export", (1, 5), 1)
    clicks(second, "undated", "export", (9,), 2, is_dated=False)
    clicks(first, "api", "export", (1, 20), 100)
    for day in (1, 2, 3):
        clicks(first, "api", "api", (day,), day)
    clicks(second, "api", "api", (2,), 20)
    clicks(second, "api", "api", (3,))
    clicks(first, "fragments", "export", (1, 5), 1, 3)

    land(first, "pages", "indexing", "api", (5,), {"verdict": "PASS"}, {"url": "/b", "verdict": "PASS"})
    land(second, "pages", "indexing", "export", (4,), {"state": "Soft 404"})
    land(second, "pages", "indexing", "export", (6,), {"url": "/b", "state": "Soft 404"})
    land(second, "pages", "indexing", "export", (7,), {"url": "/b"}, {"url": "/c"})
    land(second, "pages", "indexing", "api", (8,), {"problem": "403"}, {"url": "/d", "problem": "403"})
    land(first, "reasons", "indexing", "export", (1,), *({"url": each, "state": each} for each in REASONS))
    validated = ({"url": each, "state": "Soft 404", "validation": each} for each in ("Passed", "Pending"))
    land(first, "validation", "indexing", "export", (1,), *validated)

    for site in ("kept", "emptied", "replaced"):
        land(first, site, "sitemaps", "api", (1,), {"errors": 1})
    land(second, "emptied", "sitemaps", "api", (2,))
    land(second, "replaced", "sitemaps", "api", (2,), {"errors": 0})
    return first, second


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """The marts after the second batch, and after that batch again."""
    dbt, work = Dbt(tmp_path_factory.mktemp("project"), Project()), tmp_path_factory.mktemp("work")

    def build(batch):
        with connect(work / "scratch.duckdb") as connection:
            for contract in SEARCH_CONSOLE.tables:
                load_table(connection, contract, contract.table(batch[contract.name]))
        dbt.invoke(work, "run", "--select", *TABLES, "imports")
        with connect(work / "marts.duckdb", read_only=True) as marts:
            return Snapshot({name: marts.table(name).to_arrow_table() for name in TABLES})

    first, second = batches()
    return [build(batch) for batch in (first, second, second)][1:]


@pytest.mark.parametrize(
    ("site", "expected"),
    [("exports", [(1, 1), (10, 4)]), ("undated", [(None, 2)]), ("api", [(1, 1), (2, 20)]), ("fragments", [(1, 4)])],
)
def test_no_day_counts_twice(builds, site, expected):
    assert builds[0].sql("select day(period_start), clicks from search_performance order by all", site) == expected


def test_a_day_without_pages_is_covered_and_an_overlapped_export_is_marked(builds):
    query = "select origin, day(period_end), is_superseded, is_newest from search_periods order by all"
    days = [("api", day, False, day == 3) for day in (1, 2, 3)]
    assert builds[0].sql(query, "api") == [*days, ("export", 20, True, True)]


def test_the_position_of_a_page_is_weighted_by_impressions(builds):
    assert builds[0].sql("select position from search_performance", "fragments") == [(2.5,)]


def test_the_newest_statement_on_a_url_counts_and_a_failure_is_none(builds):
    query = "select url, is_indexed, day(timezone('UTC', checked_at)) from index_status order by all"
    assert builds[0].sql(query, "pages") == [("/a", True, 5), ("/b", False, 6), ("/c", None, 7)]


def test_an_exports_reason_says_whether_a_page_is_indexed(builds):
    query = "select url, is_indexed from index_status"
    assert dict(builds[0].sql(query, "reasons")) == REASONS
    assert dict(builds[0].sql(query, "validation")) == {"Passed": None, "Pending": False}


def test_a_new_list_of_sitemaps_replaces_the_old_even_when_it_is_empty(builds):
    assert dict(builds[0].sql("select site_id, errors from sitemap_status")) == {"kept": 1, "replaced": 0}


@pytest.mark.parametrize("table", TABLES)
def test_running_a_batch_again_changes_nothing(builds, table):
    assert builds[0].sql(f"from {table} order by all") == builds[1].sql(f"from {table} order by all")
