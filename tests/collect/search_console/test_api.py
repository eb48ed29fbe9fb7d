import json
from datetime import UTC, datetime, timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.collect.search_console import inspection
from sitemap_ingest.contracts.search_console import (
    CONSOLE_IMPORTS,
    CONSOLE_INDEXING,
    CONSOLE_PERFORMANCE,
    CONSOLE_REPORTS,
    CONSOLE_SITEMAPS,
)
from tests.support.exports import PAGES, TEA, as_csv
from tests.support.search_console import SearchConsoleData, error
from tests.support.web import Response

pytestmark = pytest.mark.slow

NOW = datetime.now(UTC)
DAYS = [NOW.date() - timedelta(back) for back in (6, 5, 4, 3)]
OUT_OF_QUOTA = error(403, "Search Analytics load quota exceeded.", "quotaExceeded")


@pytest.fixture(scope="module")
def private_key():
    return rsa.generate_private_key(65537, 2048)


@pytest.fixture
def google(make_site, site, private_key, shop, tmp_path):
    google = SearchConsoleData(make_site(), private_key, ["https://example.com/", f"{site.url}/"])
    (tmp_path / "key.json").write_text(json.dumps(google.key_file()))
    shop.search_console = {"credentials": tmp_path / "key.json", "endpoint": google.url}
    return google


@pytest.fixture
def listed(shop, site):
    """Audit a site that lists these paths."""

    def audit(pages):
        site.robots()
        site.sitemap("/sitemap.xml", pages, lastmod="2020-01-01")
        shop.settings |= {"url": site.url, "pages": {"max_pages": 0}, "discovery": {"guesses": False}}
        land_audit(shop.home.landing, shop.site())

    return audit


def days_of(reports):
    return sorted(report.period_start for report in reports if report.subject == "performance")


def inspected(google):
    return sorted(each["inspectionUrl"].rpartition("/")[2] for each in google.asked("inspect"))


def test_a_day_is_fetched_page_by_page_and_other_hosts_are_left_out(shop, google):
    google.clicks[DAYS[0]] = {f"{TEA}{number}": 1 for number in range(25_001)} | {"https://blog.example.com/": 1}
    shop.land()
    assert [each["startRow"] for each in google.asked("query")[1:]] == [0, 25_000, 25_002]
    assert (len(shop.rows(CONSOLE_PERFORMANCE, "url")), shop.warnings) == (25_001, [])


def test_only_new_and_revised_days_are_fetched_and_a_quiet_day_between_is_covered(shop, google):
    assert (days_of(shop.land()), shop.warnings) == ([], [])
    google.clicks |= {DAYS[0]: {TEA: 1}, DAYS[2]: {TEA: 2}}
    assert days_of(shop.land()) == DAYS[:3]
    assert days_of(shop.land()) == []
    google.clicks |= {DAYS[0]: {TEA: 5}, DAYS[3]: {TEA: 3}}
    assert days_of(shop.land()) == [DAYS[0], DAYS[3]]


def test_a_day_whose_pages_are_late_is_asked_for_again(shop, google):
    google.clicks[DAYS[0]] = {TEA: 1}
    google.faults["query"] = lambda asked: asked["dimensions"] == ["PAGE"] and Response("{}")
    assert days_of(shop.land()) == []
    google.faults.clear()
    assert days_of(shop.land()) == DAYS[:1]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (OUT_OF_QUOTA, "quota is used up"),
        (error(429, "Too many", "rateLimitExceeded"), "quota is used up"),
        (error(403, "The API requires a quota project, and permission", "forbidden"), "add the service account"),
        (Response(status=503), "busy or down"),
        (Response("<html>"), "not as documented"),
        (Response('{"rows": [{"keys": ["x"], "clicks": -1}]}'), "not as documented"),
    ],
)
def test_a_failing_day_is_not_covered_and_the_next_run_fetches_it(shop, google, fault, cause):
    google.clicks |= {day: {TEA: 1} for day in DAYS[:2]}
    google.faults["query"] = lambda asked: asked["endDate"] == DAYS[0].isoformat() and asked["startRow"] and fault
    reports = shop.land()
    assert (days_of(reports), reports[0].subject) == ([DAYS[1]], "sitemaps")
    [warning] = shop.warnings
    assert cause in warning
    google.faults.clear()
    assert days_of(shop.land()) == [DAYS[0]]


def test_the_sitemaps_land_with_those_of_their_indexes_or_not_at_all(shop, google):
    index, child = "https://example.com/index.xml?a=1", "https://example.com/feed"
    contents = [{"type": "IMAGE", "submitted": "9"}, {"type": "WEB", "submitted": "7"}]
    google.sitemaps = {
        None: [{"path": index, "isSitemapsIndex": True}],
        index: [{"path": child, "type": "RSS_FEED", "errors": "2", "contents": contents}],
    }
    shop.land()
    google.faults["list"] = lambda asked: "sitemapIndex" in asked and Response(status=500)
    shop.land()
    assert shop.rows(CONSOLE_REPORTS, "subject") == [("sitemaps",)]
    rows = shop.rows(CONSOLE_SITEMAPS, "url", "type", "errors", "submitted_urls")
    assert rows == [(child, "RSS_FEED", 2, 7), (index, None, 0, None)]


def test_changed_important_and_unchecked_urls_take_turns_within_the_days_budget(
    shop, google, site, listed, monkeypatch
):
    listed(dict.fromkeys(["/a", "/b", "/c", "/d", "/popular"], "2020-01-01") | {"/changed": f"{NOW - timedelta(1):%F}"})
    google.clicks[DAYS[0]] = {f"{site.url}/popular": 9}
    shop.land(inspect_per_day=3)
    assert (inspected(google), shop.warnings) == (["a", "changed", "popular"], [])
    shop.land(inspect_per_day=3)
    assert inspected(google) == []
    shop.land(inspect_per_day=4)
    assert inspected(google) == ["b"]
    assert set(shop.rows(CONSOLE_INDEXING, "verdict", "google_canonical", "last_crawled_at")) == {
        ("NEUTRAL", "https://example.com/th%C3%A9", datetime(2025, 3, 1, 10, tzinfo=UTC))
    }

    class Tomorrow(datetime):
        @classmethod
        def now(cls, tz):
            return datetime.now(tz) + timedelta(hours=25)

    monkeypatch.setattr(inspection, "datetime", Tomorrow)
    shop.land(inspect_per_day=2)
    assert inspected(google) == ["c", "d"]


def test_an_exhausted_quota_ends_the_inspections_and_says_nothing_of_a_url(shop, google, site, listed):
    listed([f"/{letter}" for letter in "abcdefghij"])
    google.faults["inspect"] = lambda asked: not asked["inspectionUrl"].endswith("/a") and OUT_OF_QUOTA
    shop.land()
    assert len(inspected(google)) == inspection.AT_ONCE
    assert shop.rows(CONSOLE_INDEXING, "url") == [(f"{site.url}/a",)]
    assert "quota is used up" in shop.warnings[0]


def test_a_url_that_cannot_be_inspected_stops_no_other(shop, google, listed):
    listed([f"/{letter}" for letter in "abcdef"])
    google.faults["inspect"] = lambda asked: asked["inspectionUrl"].endswith("/a") and Response(status=500)
    shop.land()
    assert shop.rows(CONSOLE_INDEXING, "verdict") == [(None,), *[("NEUTRAL",)] * 5]
    assert "1 of 6 failed" in shop.warnings[0]


@pytest.mark.parametrize(("property_url", "count"), [("sc-domain:127.0.0.1", 1), ("sc-domain:example.com", 0)])
def test_only_urls_within_the_property_are_inspected(shop, google, listed, property_url, count):
    listed(["/a"])
    google.properties.append(property_url)
    shop.land(property=property_url)
    assert len(inspected(google)) == count


def test_a_refusal_that_echoes_the_token_reaches_no_table_or_warning(shop, google, listed):
    listed(["/a"])
    google.properties.clear()
    shop.land()
    told = repr([shop.warnings, shop.rows(CONSOLE_IMPORTS, "problem"), shop.rows(CONSOLE_INDEXING, "problem")])
    assert told.count("add the service account") == 5
    assert google.token not in told


def test_a_bad_key_is_reported_once_and_exports_still_land(shop, google, tmp_path):
    (tmp_path / "key.json").write_text("{}")
    (tmp_path / "Pages.csv").write_bytes(as_csv(PAGES))
    assert len(shop.land(exports=[tmp_path / "Pages.csv"])) == 1
    [warning] = shop.warnings
    assert "`search_console.credentials` has no `client_email`" in warning
