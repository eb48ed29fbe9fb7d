"""The reports of a warehouse."""

import shutil

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.errors import SettingsError, StorageError
from sitemap_ingest.report import tables
from sitemap_ingest.report.writing import file_name, site_report, write_reports
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published
from tests.report.reading import Report
from tests.support.stored import ARCHIVES, unpack

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]


@pytest.fixture
def demo(home):
    return report(home, "demo")


@pytest.fixture
def copy(home, tmp_path):
    shutil.copytree(home.reports, tmp_path / "reports")
    shutil.copy(home.warehouse, tmp_path)
    return Home(tmp_path)


def change(home, statement):
    with duckdb.connect(home.warehouse) as connection:
        connection.execute(statement)


def report(home, name):
    return Report(home.reports / file_name(name))


def test_the_report_opens_with_the_causes_by_rank(demo):
    assert demo.level == "error"
    assert demo.text("status").startswith("16 causes to fix, and 5 of 10 rules fail")
    assert demo.root.xpath("//main//h2")[0].text == "Causes"
    assert demo.causes == [
        "Error Page answers with an error /stockists/ New Fails rule 5 6 URLs",
        "Error Page answers with an error Fails rule 5 2 URLs",
        "Error Wrong separator in hreflang 1 URL",
        "Error Invalid lastmod 1 URL",
        "Warning Page has a noindex meta tag /recipes/ New Fails rule 7 13 URLs",
        "Warning Page has a noindex meta tag 1 new Fails rule 7 2 URLs",
    ]
    assert "All 13 checked pages under /recipes/ are noindex. Restore the page" in demo.text("causes")
    assert demo.texts("causes", "details[not(@open)]/summary") == [
        "More causes to fix 10",
        "Notes, which need no fix 4",
    ]
    assert demo.texts("rule-7", "summary") == ["No listed URL is noindex 15 of 79 URLs fail"]
    assert demo.texts("rule-7", "div/p[starts-with(., 'Cause')]") == [
        "Cause: Page has a noindex meta tag /recipes/",
        "Cause: Page has a noindex meta tag",
    ]
    assert (len(demo.texts("rule-7", ".//p[@class='hint']")), len(demo.texts("rule-9", ".//p[@class='hint']"))) == (
        0,
        1,
    )


def test_the_status_is_published_and_the_report_shows_that_one(copy):
    with open_published(copy) as warehouse:
        rows = {site_id: rest for site_id, _, *rest in warehouse.execute("from site_status").fetchall()}
    assert {name: row[0] for name, row in rows.items()} == {
        "bare": "critical",
        "down": "critical",
        "demo": "error",
        "twice": "error",
        "rerun": "warning",
        "lenient": "unknown",
        "index": "healthy",
    }
    assert rows["demo"][1:7] == [16, 0, 4, 12, 5, 0]
    assert rows["demo"][8] == "Page answers with an error"
    assert [name for name, row in rows.items() if row[9]] == ["down"]

    change(copy, "update site_status set status = 'warning' where site_id = 'demo'")
    assert Report(site_report(copy, "demo")).level == "warning"


def test_the_history_says_why_each_finding_ended(home):
    query = (
        "select distinct site_id, resolution from finding_history where state = 'resolved' or resolution is not null"
    )
    with open_published(home) as warehouse:
        ends = warehouse.execute(f"{query} order by all").fetchall()
    assert ends == [("demo", "fixed"), ("lenient", "reconfigured"), ("rerun", "event")]


def test_changes_and_trends(demo):
    assert demo.texts("change-counts", "div/dd[1]") == ["3", "25", "2", "23", "3"]
    assert "URLs listed 80 3 added, 25 removed" in demo.text("extent")
    assert "robots.txt names the sitemap Now passes" in demo.text("rule-history")
    assert [point.split(": ")[1] for point in demo.texts("changes", ".//circle")] == ["102 URLs", "80 URLs"]


def test_a_rerun_keeps_the_days_changes_and_resolves_nothing(home):
    rerun = report(home, "rerun")
    assert "over 2 audits" in rerun.text("changes")
    assert "Removed 30" in rerun.text("change-counts") and "Finding resolved 0" in rerun.text("change-counts")
    assert sum(event["change"] == "removed" and event["is_recent"] for event in rerun.rows("events")) == 30


def test_changes_that_are_over_a_day_old_are_only_history(copy):
    latest = "(select max(started_at) from audits where site_id = 'rerun')"
    change(copy, f"update audits set started_at = started_at + interval 1 day where started_at = {latest}")
    rerun = Report(site_report(copy, "rerun"))
    assert "Removed 0" in rerun.text("change-counts") and "None added or removed" in rerun.text("extent")
    assert len(rerun.rows("addresses")) == 11  # with the file


def test_a_change_of_settings_is_no_recovery(home):
    counts = report(home, "lenient").text("change-counts")
    assert "Finding resolved 0" in counts and "Finding gone, settings changed 2" in counts


def test_a_site_without_a_sitemap_is_not_told_that_all_were_read(home):
    assert report(home, "bare").texts("status", ".//p") == ["No sitemap was found."]


def test_a_rule_that_passes_beside_a_404_names_its_threshold(home):
    twice = report(home, "twice")
    assert twice.texts("rule-5", "summary") == ["90% of each file's URLs answer 200 20 URLs checked"]
    assert "1 of 20 URLs checked (5.0%) did not answer 200" in twice.text("rule-5")


def test_files_segments_folders_and_the_cross_check_are_shown(demo):
    files = demo.texts("files", "tbody/tr")
    assert files[0].startswith("/sitemap.xml Declared in robots.txt index")
    assert files[4].startswith("/sitemap-docs.xml xml-urlset 200 11") and files[4].endswith("64% 0% 0%")
    assert demo.texts("segments", "tbody/tr")[0] == "shop 26 100% 100% 81% 2 1 0 1 1"
    assert demo.texts("segments", "tbody/tr/th")[-1] == "(other)"
    assert demo.texts("folders", "ul/li/details/ul/li/div") == [
        "blog/ 13",
        "recipes/ 13",
        "docs/ 11",
        "stockists/ 7",
        "de/ 2",
    ]
    assert "Missing from the sitemaps 2" in demo.text("crawl")
    assert "Google ignores priority" in demo.text("advice")


def test_a_clean_site_shows_nothing_of_the_others_and_says_what_did_not_run(home):
    clean = report(home, "index")
    assert (clean.level, clean.texts("status", ".//strong")) == ("pass", ["Nothing to fix"])
    assert [row["state"] for row in clean.rows("addresses") if row["sitemap"]] == ["indexable", "indexable"]
    assert "changes" not in clean.sections
    assert "PAGE_STATUS_ERROR" in clean.text("passed")
    assert "PAGE_ORPHAN" in clean.text("not-run")
    assert "Orphans – Not checked." in clean.text("crawl")


def test_an_outage_is_critical_and_passes_only_the_rule_that_the_site_has_a_sitemap(home):
    down = report(home, "down")
    assert (down.level, down.texts("status", ".//strong")) == ("fatal", ["No URL could be read"])
    assert down.texts("rules", "header/span") == ["1 pass"]
    assert down.texts("rule-2", "div/p[last()]") == ["The site has a sitemap."]
    assert "503" in down.text("causes")


def test_an_outage_removes_no_url(home):
    down = report(home, "down")
    assert "Removed 0" in down.text("change-counts")
    assert "URLs listed 0 Incomplete: there may be more" in down.text("extent")
    assert Report(home.reports / "index.html").texts("sites", "tbody/tr[th/a='down']/td[4]") == ["0 Incomplete"]


def test_the_index_ranks_the_worst_site_first_and_links_to_each(home):
    index = Report(home.reports / "index.html")
    statuses = index.texts("sites", "tbody/tr/td[1]")
    assert list(dict.fromkeys(statuses)) == ["Critical", "Errors", "Warnings", "Not fully checked", "Healthy"]
    assert index.root.xpath("//tbody//a/@href")[-1] == "~index.html"
    assert index.texts("sites", "tbody/tr[th/a='demo']/td[2]") == ["16 to fix Page answers with an error"]


def test_ignored_causes_are_out_of_the_way_and_not_counted(home):
    twice = Report(site_report(home, "TWICE"))
    assert twice.text("ignored").startswith("Ignored in the settings 1 Ignored Page has a noindex meta tag")
    assert "By design" in twice.text("ignored")
    assert not any("noindex" in cause for cause in twice.causes)
    assert twice.text("status").startswith(f"{len(twice.causes)} causes to fix")
    assert twice.texts("rule-7", "summary") == ["No listed URL is noindex Except 1 ignored"]


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.name)
def test_a_warehouse_of_an_earlier_release_has_a_report_before_it_is_built_again(tmp_path, archive):
    home = unpack(tmp_path, archive)
    stored = home.warehouse.read_bytes()
    shop = Report(site_report(home, "shop"))
    assert shop.level == "warning" and "Warning All lastmod values are the same" in shop.text("causes")
    assert ("PAGE_META_ROBOTS_NOINDEX", "resolved") in {
        (event["code"], event["change"]) for event in shop.rows("events")
    }
    assert "Added 1 Show Removed 1" in shop.text("change-counts")
    states = {row["url"].rpartition("/")[2]: row["state"] for row in shop.rows("addresses")}
    assert (states["hidden"], states["new"], states["goes"]) == ("indexable", "indexable", "removed")
    assert [path.name for path in write_reports(home)] == ["shop.html", "index.html"]
    assert home.warehouse.read_bytes() == stored


def test_only_reports_that_are_missing_or_out_of_date_are_written(copy):
    def written(*arguments):
        return [path.name for path in write_reports(copy, *arguments)]

    assert written() == ["index.html"]
    (copy.reports / "demo.html").unlink()
    change(copy, "update audits set audit_id = 'down/later' where site_id = 'down'")
    assert written() == ["demo.html", "down.html", "index.html"]
    assert written(["down", "unpublished"]) == ["down.html", "index.html"]


def test_a_report_is_the_same_whichever_sites_are_queried_with_it(copy, monkeypatch):
    with duckdb.connect(copy.warehouse) as connection:
        # A second site with the demo's URLs, files and causes, which a join without `site_id` would mix up.
        for name, contract in PUBLISHED_TABLES.items():
            audit_id = ", 'twin' || audit_id as audit_id" if "audit_id" in contract.schema.names else ""
            twin = f"select * replace ('twin' as site_id{audit_id}) from {name} where site_id = 'demo'"
            connection.execute(f"insert into {name} {twin}")

    def reports(names):
        return [path.read_bytes() for path in write_reports(copy, names)]

    together = reports(["demo", "rerun", "twin"])
    monkeypatch.setattr(tables, "MAX_BATCH_ROWS", 1)
    assert reports(["demo", "rerun", "twin"]) == together


def test_a_folder_that_cannot_be_written_is_a_storage_error(copy):
    shutil.rmtree(copy.reports)
    copy.reports.write_text("in the way")
    with pytest.raises(StorageError, match="reports cannot be used"):
        write_reports(copy)


@pytest.mark.parametrize(("name", "cause"), [(None, "holds several sites"), ("dmeo", "has no site named 'dmeo'")])
def test_a_wrong_site_is_answered_with_the_right_ones(home, name, cause):
    with pytest.raises(SettingsError, match=f"{cause}. Pass --site with one of: bare, demo, down, index"):
        site_report(home, name)


@given(st.lists(st.text("aé./\\~2f:", min_size=1) | st.sampled_from(["index", "Index", "~index"]), unique=True))
def test_every_site_has_a_file_of_its_own_in_the_folder(names):
    files = [file_name(name) for name in names]
    assert len(set(files)) == len(names)
    assert not any(file.lower() == "index.html" or file[0] == "." or set(file) & set("/\\:") for file in files)
