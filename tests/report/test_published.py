"""The reports of a warehouse."""

import shutil

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.errors import SettingsError, StorageError
from sitemap_ingest.report.writing import file_name, site_report, write_reports
from sitemap_ingest.storage.home import Home
from tests.report.reading import Report

pytestmark = pytest.mark.xdist_group("report")


@pytest.fixture
def demo(home):
    return Report(home.reports / "demo.html")


@pytest.fixture
def copy(home, tmp_path):
    shutil.copytree(home.reports, tmp_path / "reports")
    shutil.copy(home.warehouse, tmp_path)
    return Home(tmp_path)


def change(home, statement):
    with duckdb.connect(home.warehouse) as connection:
        connection.execute(statement)


def test_the_first_screen_has_the_status_the_rules_the_first_fix_and_the_extent(demo):
    assert demo.level == "error"
    assert demo.text("status").startswith("5 of 10 rules fail, with 5 errors and ")
    assert len(demo.texts("rules", "details")) == 10
    assert demo.texts("rule-7", "summary") == ["No listed URL is noindex 2 of 59 URLs fail"]
    assert demo.texts("first", "ol/li//a")[0] == "Page answers with an error"
    assert "Listed pages checked 98% 59 of 60" in demo.text("extent")


def test_changes_and_trends_are_of_the_last_audit(demo):
    counts = {kind: demo.texts(f"change-{kind}", "summary")[0] for kind in ("added", "removed", "lastmod_changed")}
    assert counts == {"added": "Added 3", "removed": "Removed 19", "lastmod_changed": "New lastmod 2"}
    assert "/shop/coffee/ethiopia-guji/ Page has a noindex meta tag" in demo.text("change-new")
    assert "/shop/coffee/summer-blend/ Page answers with an error" in demo.text("change-resolved")
    assert "robots.txt names the sitemap Now passes" in demo.text("rule-history")
    assert [point.split(": ")[1] for point in demo.texts("changes", ".//circle")] == ["76 URLs", "60 URLs"]


def test_files_segments_folders_and_the_cross_check_are_shown(demo):
    files = demo.texts("files", "tbody/tr")
    assert files[0].startswith("/sitemap.xml Declared in robots.txt index")
    assert files[4].startswith("/sitemap-docs.xml xml-urlset 200 11") and files[4].endswith("64% 0% 0%")
    assert demo.texts("segments", "tbody/tr")[0] == "shop 26 100% 100% 85% 2 1 0 1 1"
    assert demo.texts("folders", "ul/li/details/ul/li/div") == ["blog/ 13", "docs/ 11", "de/ 2"]
    assert "Missing from the sitemaps 2" in demo.text("crawl")
    assert "Google ignores priority" in demo.text("advice")


def test_a_clean_site_shows_nothing_of_the_others_and_says_what_did_not_run(home):
    clean = Report(home.reports / file_name("index"))
    assert (clean.level, clean.texts("status", ".//strong")) == ("pass", ["Nothing to fix"])
    assert len(clean.urls) == 2
    assert "changes" not in clean.sections
    assert "PAGE_STATUS_ERROR" in clean.text("passed")
    assert "PAGE_ORPHAN" in clean.text("not-run")
    assert "Orphans – Not checked." in clean.text("crawl")


def test_an_outage_is_critical_and_passes_no_rule(home):
    down = Report(home.reports / "down.html")
    assert (down.level, down.texts("status", ".//strong")) == ("fatal", ["No URL could be read"])
    assert down.texts("rules", "header/span") == ["0 pass"]
    assert "503" in down.text("first")


def test_the_index_ranks_the_worst_site_first_and_links_to_each(home):
    index = Report(home.reports / "index.html")
    assert index.texts("sites", "tbody/tr/td[1]") == ["Critical", "Errors", "Healthy"]
    assert index.root.xpath("//tbody//a/@href") == ["down.html", "demo.html", "~index.html"]


def test_ignored_findings_are_shown_and_not_counted(copy):
    change(copy, "update findings set is_ignored = true where site_id = 'demo' and severity = 'error'")
    report = Report(site_report(copy, "DEMO"))
    assert report.level == "warning"
    assert "Error 0" in report.text("severities") and "Ignored 5" in report.text("severities")
    assert "Page answers with an error" not in report.text("first")


def test_the_query_for_the_changes_left_out_gives_all_of_them(copy):
    change(copy, "insert into url_changes select * replace (url || 'x' as url) from url_changes")
    report = Report(site_report(copy, "demo"))
    (query,) = report.texts("change-removed", ".//code[@class='query']")
    assert "holds 20 of 38" in report.text("change-removed")
    with duckdb.connect(copy.warehouse) as connection:
        assert len(connection.execute(query).fetchall()) == 38


def test_only_reports_that_are_missing_or_out_of_date_are_written(copy):
    def written(*arguments):
        return [path.name for path in write_reports(copy, *arguments)]

    assert written() == ["index.html"]
    (copy.reports / "demo.html").unlink()
    change(copy, "update audits set audit_id = 'down/later' where site_id = 'down'")
    assert written() == ["demo.html", "down.html", "index.html"]
    assert written(["down", "unpublished"]) == ["down.html", "index.html"]


def test_a_folder_that_cannot_be_written_is_a_storage_error(copy):
    shutil.rmtree(copy.reports)
    copy.reports.write_text("in the way")
    with pytest.raises(StorageError, match="reports cannot be used"):
        write_reports(copy)


@pytest.mark.parametrize(("name", "cause"), [(None, "holds several sites"), ("dmeo", "has no site named 'dmeo'")])
def test_a_wrong_site_is_answered_with_the_right_ones(home, name, cause):
    with pytest.raises(SettingsError, match=f"{cause}. Pass --site with one of: demo, down, index"):
        site_report(home, name)


@given(st.lists(st.text("aé./\\~2f:", min_size=1) | st.sampled_from(["index", "Index", "~index"]), unique=True))
def test_every_site_has_a_file_of_its_own_in_the_folder(names):
    files = [file_name(name) for name in names]
    assert len(set(files)) == len(names)
    assert not any(file.lower() == "index.html" or file[0] == "." or set(file) & set("/\\:") for file in files)
