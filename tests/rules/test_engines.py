"""The join of the sitemaps to logs and Search Console: its findings, the funnel and the rank of causes."""

import pytest

from sitemap_ingest.contracts.validation import validate
from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.report.rendering import render_site
from sitemap_ingest.report.tables import in_memory
from sitemap_ingest.sources.registry import RAW_TABLES
from tests.rules.engine_cases import ENGINE_CASES, Imports, judge_engines
from tests.support.judge import Judged, land_site
from tests.support.web import NOINDEX

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    return judge_engines(tmp_path_factory.mktemp("engines"))


@pytest.fixture(scope="module")
def sql(judged):
    """Run a query in which ORIGIN stands for the sites' origin, and leave that out of the result."""
    models, origin = judged

    def run(query):
        rows = models.sql(query.replace("ORIGIN", origin))
        return [tuple(each.replace(origin, "") if isinstance(each, str) else each for each in row) for row in rows]

    return run


@pytest.fixture(scope="module")
def funnel(judged, sql):
    models = judged[0]
    for name in ("url_funnel", "funnel_summary"):
        validate(PUBLISHED_TABLES[name], models.models.table(name))
    return lambda site, path, columns: sql(
        f"select {columns} from url_funnel where site_id = '{site}' and url = 'ORIGIN{path}'"
    )


@pytest.mark.parametrize("case", ENGINE_CASES, ids=lambda case: case.code)
def test_a_code_fires_on_its_cases_and_on_no_near_miss(case, sql):
    found = sql(f"select site_id || url from findings where code = '{case.code}'")
    assert sorted(place for (place,) in found) == sorted(case.fires)


def test_a_check_without_its_evidence_has_not_run(sql):
    checks = "checks where layer = 'engine' and status <> 'not_run'"
    ran = dict(sql(f"select site_id, list(code order by code) from {checks} group by site_id"))
    assert ran == {
        "shop": sorted(case.code for case in ENGINE_CASES),
        "gaps": ["CRAWLER_GETS_ERROR"],
        "bing": ["CRAWLER_GETS_ERROR"],
        "stale": ["TRAFFIC_PAGE_BROKEN", "TRAFFIC_PAGE_NOT_IN_SITEMAP"],
    }


def test_the_funnel_takes_the_last_30_days_of_each_source_and_the_api_before_an_export(funnel):
    assert funnel("shop", "/", "is_listed, is_indexable, crawler_requests, is_indexed, clicks") == [
        (True, True, 2, True, 101)
    ]
    assert funnel("shop", "/retired", "is_listed, is_indexable, crawler_requests, clicks") == [(False, False, 0, 10)]


def test_what_no_source_tells_is_null(funnel):
    columns = "crawler_requests, is_indexed, clicks"
    assert funnel("shop", "/old", columns) == [(0, None, 0)]
    assert funnel("shop", "/new?token=1", columns) == [(None, None, 0)]
    assert funnel("gaps", "/old", columns) == [(0, None, None)]
    assert funnel("stale", "/old", "clicks") == [(None,)]
    assert funnel("unaudited", "/", f"is_listed, {columns}") == [(None, None, None, 7)]
    assert funnel("plain", "/", columns) == []


def test_the_funnel_follows_the_crawler_of_the_robots_profile(funnel):
    assert funnel("bing", "/", "crawler_requests") + funnel("bing", "/old", "crawler_requests") == [(1,), (0,)]


def test_the_hours_to_crawl_run_from_the_audit_that_saw_the_change(funnel):
    hours = [funnel("shop", path, "hours_to_crawl")[0][0] for path in ("/new-crawled", "/new-ignored", "/")]
    assert hours == [24, None, None]


def test_the_summary_counts_listed_urls_by_site_and_file(sql):
    stages = "listed_count, indexable_count, crawled_count, indexed_count, shown_count, clicked_count"
    rows = sql(f"select name, {stages} from funnel_summary where name in ('shop', 'gaps') order by name")
    assert rows == [("gaps", 18, 13, 0, None, None, None), ("shop", 19, 15, 8, 4, 5, 3)]
    assert sql(
        "select name, listed_count from funnel_summary where site_id = 'shop' and name = 'ORIGIN/walled.xml'"
    ) == [("/walled.xml", 1)]


def test_the_worst_case_of_a_cause_is_its_most_clicked_page(site, tmp_path):
    clicks = {"/a": 1, "/b": 30, "/c": 4}
    site.robots()
    site.sitemap("/sitemap.xml", ["/", *clicks])
    for path in ("/", *clicks):
        site.page(path, f"<p>All about {path}</p>", head=NOINDEX * (path in clicks))
    judged, imports = Judged([land_site(tmp_path, site)]), Imports(site.url)
    imports.clicks("test", clicks)
    for name, rows in imports.rows.items():
        judged.connection.from_arrow(RAW_TABLES[name].table(rows)).insert_into(f"raw.{name}")

    [(explanation,)] = judged.sql("select explanation from causes where severity = 'error'")

    assert f"The worst case: {site.url}/b had 30 clicks from Google, and is now noindex." in explanation


def test_causes_rank_by_clicks_within_a_severity_and_a_listed_fault_is_one_cause(sql):
    errors = sql("select code, clicks from causes where site_id = 'shop' and severity = 'error' order by rank")
    assert errors[:4] == [
        ("PAGE_META_ROBOTS_NOINDEX", 40),
        ("TRAFFIC_PAGE_BROKEN", 30),
        ("TRAFFIC_PAGE_BROKEN", 10),
        ("PAGE_STATUS_ERROR", 2),
    ]
    assert sql("select distinct clicks, crawler_requests from causes where site_id = 'plain'") == [(None, None)]


def test_a_crawlers_error_is_resolved_by_its_next_success(sql):
    history = sql("select url, state from finding_history where code = 'CRAWLER_GETS_ERROR' order by url")
    assert history == [
        ("/overloaded", "open"),
        ("/recovered", "resolved"),
        ("/walled", "open"),
        ("/walled.xml", "open"),
    ]


def test_the_report_draws_the_funnel_and_says_what_is_unknown(judged):
    def report(site_id):
        names = ("audits", "funnel_summary", "url_funnel", "crawler_hits", "log_coverage", "sitemaps")
        models = judged[0]
        query = "from {} where site_id = ?"
        tables = {
            name: models.connection.sql(query.format(models.models.create(name)), params=[site_id]).to_arrow_table()
            for name in names
        }
        with in_memory(tables) as opened:
            return render_site(opened)

    assert "No clicks were imported" not in report("shop")
    assert "No clicks were imported" in report("gaps")
    assert 'id="engines"' not in report("plain")
