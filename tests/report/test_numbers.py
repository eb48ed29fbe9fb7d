"""A number is the same wherever the report shows it, and is the one that the warehouse has."""

from collections import Counter

import duckdb
import pytest

from tests.report.reading import Report

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]


@pytest.fixture(params=["demo", "twice"])
def site_id(request):
    return request.param


@pytest.fixture
def report(home, site_id):
    return Report(home.reports / f"{site_id}.html")


@pytest.fixture
def value(home, site_id):
    with duckdb.connect(home.warehouse, read_only=True) as warehouse:

        def ask(what, table, condition="true"):
            return warehouse.sql(f"select {what} from {table} where site_id = '{site_id}' and {condition}").fetchall()[
                0
            ][0]

        yield ask


def segment_total(report, label):
    return sum(map(int, report.texts("segments", f"tbody/tr/td[@data-label='{label}']")))


def test_listed_urls_are_distinct_everywhere(home, site_id, report, value):
    listed = {"demo": 80, "twice": 20}[site_id]
    assert value("arg_max(distinct_url_count, started_at)", "audits") == listed
    assert report.texts("extent", "div[1]/dd[1]") == [str(listed)]
    assert segment_total(report, "URLs") == sum(bool(row["segment"]) for row in report.rows("addresses")) == listed
    assert report.texts("folders", "ul/li/details/summary/span[2]") == [str(listed)]
    assert f" of {listed}" in report.texts("freshness", "dl/div[1]")[0]
    in_index = Report(home.reports / "index.html").texts("sites", f"tbody/tr[th/a='{site_id}']/td[4]")
    assert in_index[0].split()[0] == str(listed)


def test_indexable_pages(site_id, report, value):
    indexable, checked = {"demo": (53, 79), "twice": (18, 20)}[site_id]
    assert value("[sum(indexable_count), sum(checked_count)]", "segment_health") == [indexable, checked]
    assert f"{indexable} of {checked} checked" in report.text("extent")
    assert Counter(row["state"] for row in report.rows("addresses"))["indexable"] == indexable


def test_a_segment_with_a_fault_is_not_all_indexable(report):
    for row in report.texts("segments", "tbody/tr"):
        _, _, _, _, indexable, errors, redirects, _, noindex, not_canonical = row.split()
        assert (indexable == "100%") == ({errors, redirects, noindex, not_canonical} == {"0"}), row


def test_canonical_faults(home):
    demo = Report(home.reports / "demo.html")
    assert demo.texts("rule-10", "summary")[0].endswith("2 of 79 URLs fail")
    assert demo.texts("findings", ".//summary[.//code='PAGE_CANONICAL_MISMATCH']/span[3]") == ["2 URLs"]
    assert demo.texts("causes", ".//div[contains(h3, 'another canonical')]/a") == ["1 URL", "1 URL"]
    assert segment_total(demo, "Not canonical") == 2
    assert Counter(row["state"] for row in demo.rows("addresses"))["canonicalized"] == 2


def test_an_invalid_lastmod_counts_once_and_is_shown_as_written(site_id, report, value):
    assert value("sum(url_count)", "causes", "code = 'PROTOCOL_LASTMOD_INVALID'") == 1
    assert f"{value('sum(lastmod_count)', 'segment_health')} of " in report.text("freshness")
    assert "1 of them invalid" in report.text("freshness")
    invalid = [row["lastmod"] for row in report.rows("addresses") if row["is_lastmod_invalid"]]
    assert invalid == [{"demo": "14/03/2025", "twice": "2025-03-14 10:00:00"}[site_id]]


def test_a_page_in_two_files_has_its_finding_once(home):
    twice = Report(home.reports / "twice.html")
    assert "URLs listed 20 In 40 entries" in twice.text("extent")
    assert [row["code"] for row in twice.rows("faults")].count("PAGE_STATUS_ERROR") == 1
    assert twice.texts("findings", ".//summary[.//code='PAGE_STATUS_ERROR']/span[3]") == ["1 URL"]
