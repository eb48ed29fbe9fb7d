import csv
import io
import resource
import subprocess

import pytest

from sitemap_orchestration.programs import program
from tests.support.commands import LOOPBACK, command
from tests.support.folders import BASE, built_site, listing, write_files
from tests.support.xml import url, urlset

pytestmark = pytest.mark.slow

GATE = ("public", "--offline", "--base-url", BASE)


@pytest.fixture(autouse=True)
def public(checkout):
    return built_site(checkout / "public")


def test_a_build_fails_with_the_file_the_line_and_the_fix(public):
    (public / "blog" / "posts.xml").unlink()

    done = command("audit", *GATE)

    assert (done.status, done.err) == (1, "")
    missing, priority, *_ = done.out.split("\n\n")
    assert missing.startswith("fatal  FETCH_FAILED  ")
    assert "\n    public/blog/posts.xml  " in missing
    assert priority.startswith("error  PROTOCOL_PRIORITY_OUT_OF_RANGE  ")
    assert "\n    public/pages.xml:3  " in priority
    assert "\n  Fix: " in done.out
    assert done.out.endswith("Read 2 URLs in 2 files (1 more not read): 1 fatal finding, 2 errors, from 2 causes.\n")


def test_json_has_every_table_and_stdin_is_a_source():
    done = command("audit", "-", "--offline", "--format", "json", stdin=urlset(url(BASE, "2025-05-04T11:30:00+02:00")))

    assert (done.status, list(done.json)) == (
        0,
        ["urls", "findings", "sources", "problems", "tree", "triggers", "coverage", "causes"],
    )
    assert [(row["lastmod"], row["source_sitemap"]) for row in done.json["urls"]] == [("2025-05-04T09:30:00Z", "stdin")]


@pytest.mark.parametrize(("level", "status"), [("error", 0), ("WARNING", 1), ("never", 0)])
def test_the_exit_status_follows_fail_on(level, status):
    done = command("audit", "-", "--offline", "--fail-on", level, "--format", "csv", stdin=listing("/a", "/a"))

    assert [row["severity"] for row in csv.DictReader(io.StringIO(done.out))] == ["warning"]
    assert done.status == status


def test_annotations_name_file_and_line_and_a_sites_text_cannot_start_one(public):
    hostile = urlset(url(BASE, more="<changefreq>100%&#10;::error::x</changefreq>"))
    write_files(public, {"a,b:c.xml": hostile})

    done = command("audit", "public/a,b:c.xml", "--offline", "--mode", "non-strict", "--format", "github")

    error, warning = done.out.splitlines()
    assert error.startswith("::error title=PROTOCOL_CHANGEFREQ_INVALID,file=public/a%2Cb%3Ac.xml,line=3::")
    assert "100%25%0A::error::x" in error
    assert warning.startswith("::warning title=SCHEMA_INVALID,")


def test_a_teams_own_rule_is_judged_and_explained(tmp_path):
    rule = (
        "select audit_id, sitemap_id, url, 'NO_ABOUT' as code, 'It is listed.' as message "
        "from {{ ref('int_listed_urls') }} where url like '%/about'"
    )
    write_files(tmp_path, {"rules/no_about.sql": rule, "rules/codes.csv": "code,severity\nNO_ABOUT,fatal\n"})

    done = command("audit", *GATE, "--rules-dir", "rules", "--fail-on", "fatal")

    assert done.status == 1
    assert done.out.startswith("fatal  NO_ABOUT  ")
    assert f"\n    public/pages.xml:4  {BASE}/about: It is listed.\n" in done.out
    assert "fatal" in command("explain", "no_about", "--rules-dir", "rules").out


def test_pages_that_no_sitemap_lists_are_counted_apart(site):
    site.robots()
    site.sitemap("/sitemap.xml", ["/a", "/b"])
    site.page("/a", canonical=f"{site.url}/unlisted")

    done = command("audit", site.url, *LOOPBACK, "--inspect-pages", "9")

    assert "Inspected 2 of 2 pages, and 1 more that they or the settings name." in done.out


def test_a_site_is_audited_with_the_headers_robots_and_pages_asked_for(site):
    site.robots("User-agent: Mine\nDisallow: /a")
    site.sitemap("/sitemap.xml", ["/a", "/b", "/c"])
    options = ("--robots-token", "Mine", "--inspect-pages", "2", "--header", "X-Env: a:b", "--user-agent", "Tester")

    done = command("audit", site.url, *LOOPBACK, *options)

    assert "warning  ROBOTS_DISALLOWED" in done.out
    assert "Inspected 2 of 3 pages" in done.out
    assert {(request.headers["X-Env"], request.headers["User-Agent"]) for request in site.requests} == {
        ("a:b", "Tester")
    }


def test_the_summary_names_the_checks_that_were_not_asked_for(site):
    site.sitemap("/sitemap.xml", ["/a"])

    done = command("audit", f"{site.url}/sitemap.xml", *LOOPBACK, "--check-robots")

    assert "Not checked: pages (--inspect-pages N).\nRead 1 URL in 1 file: no findings.\n" in done.out


def test_a_schema_finding_quotes_the_value():
    done = command("audit", "-", "--offline", stdin=urlset(url(BASE, more="<priority>high</priority>")))

    assert "from 0.0 to 1.0. Found: high\n" in done.out


def test_a_site_without_a_sitemap_does_not_pass(site):
    done = command("audit", site.url, *LOOPBACK)

    assert (done.status, done.out.split()[:2], done.err) == (1, ["error", "SITEMAP_NOT_FOUND"], "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--header", "secret"], "--header 'Name: value'"),
        (["--timeout", "soon"], "timeout must be a number"),
        (["--limit", "max_source=1"], "The nearest is `max_sources`"),
        (["--inspect-pages", "some"], "a whole number or `all`"),
        (["--robots", "altavista"], "no robots preset"),
        (["--children", "("], "regular expression"),
        (["--format", "csv", "--output", "a.parquet"], "Leave out --format"),
        (["--output", "a.xlsx"], "no .xlsx format"),
    ],
)
def test_a_wrong_option_exits_2_with_its_cause(options, cause):
    done = command("audit", *GATE, *options)

    assert (done.status, done.out) == (2, "")
    assert cause in done.err
    assert "secret" not in done.err


def test_diff_says_what_changed_between_saved_audits(public):
    command("audit", *GATE, "--save", "old")
    write_files(public, {"pages.xml": urlset(url(f"{BASE}/", "2025-05-04"), url(f"{BASE}/team"))})
    command("audit", *GATE, "--save", "new")

    done = command("diff", "old", "new", "--format", "json")

    assert done.status == 1
    assert [tuple(row.values())[1:] for row in done.json if row["table"] == "urls"] == [
        ("added", f"{BASE}/team", None),
        ("removed", f"{BASE}/about", None),
        ("changed", f"{BASE}/", "lastmod: none → 2025-05-04T00:00:00Z"),
    ]
    assert "findings removed (2)\n" in command("diff", "old", "new").out
    assert vars(command("diff", "new", "new")) == {"status": 0, "out": "Nothing changed.\n", "err": ""}
    assert (command("diff", "old").status, command("diff", "old", "public").status) == (2, 2)


def test_an_audit_runs_under_a_cap_on_virtual_memory(public):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))

    done = subprocess.run([program("sitemap-audit"), "audit", *GATE], preexec_fn=cap, capture_output=True, text=True)

    assert (done.returncode, done.stdout) == (1, command("audit", *GATE).out)
