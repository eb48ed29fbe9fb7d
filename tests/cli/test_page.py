"""`page`, alone and with a home that knows the URL."""

import base64
import json
import re
import tarfile
from pathlib import Path

import duckdb
import pytest

from sitemap_ingest.api.page.record import read_record
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published
from tests.support.commands import LOOPBACK, command
from tests.support.exports import HEADINGS, as_csv
from tests.support.judge import site_entry
from tests.support.logs import line
from tests.support.pipeline import Workspace
from tests.support.web import NOINDEX, Response, moved

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("checkout")]

SCRIPT = "<script src='/app.js'></script>"
NOTICE = Response(f"<title>Back soon</title>{SCRIPT}<h1>Back soon</h1><p>We are working on the shop until noon.")


@pytest.fixture
def shop(site):
    site.robots("User-agent: *\nDisallow: /private\n\nUser-agent: Googlebot\nDisallow: /private\nDisallow: /unseen")
    site.page("/", "<h1>The shop</h1><p>Tea from six countries, packed on the day of your order.")
    for path in ("/tea", "/private", "/unseen"):
        site.page(path)
    site.page("/hidden", head=NOINDEX)
    site.page("/copy", canonical=f"{site.url}/gone")
    site.routes |= {"/old": moved("/older", 302), "/older": moved("/hidden"), "/in": moved("/private")}
    site.routes |= {"/loop": moved("/back"), "/back": moved("/loop")}
    site.routes |= {f"/far{n}": moved(f"/far{n + 1}") for n in range(9)}
    site.routes |= {"/down": Response(status=503), "/busy": Response(status=429)}
    site.routes["/bots"] = Response("Just a moment", 403, headers={"cf-mitigated": "challenge"})
    return site


def page(site, path, *options):
    return command("page", site.url + path, *LOOPBACK, *options)


def codes(done):
    return [finding["code"] for finding in done.json["findings"] if not finding["is_ignored"]]


def test_a_sound_page_passes_after_four_requests_and_no_word_of_a_sitemap(shop):
    done = page(shop, "/tea#price")

    assert (done.status, done.err) == (0, "")
    assert done.out.splitlines() == [
        f"URL         {shop.url}/tea",
        "State       fine",
        "Status      200",
        "Title       A page",
        f"Canonical   {shop.url}/tea (the page itself)",
        "robots.txt  allows it for Googlebot",
        "",
        "No findings.",
    ]
    assert [request.path[:8] for request in shop.requests] == ["/robots.", "/tea", "/", "/sitemap"]
    assert "no-such-page" in shop.requests[-1].path


@pytest.mark.parametrize(
    ("path", "status", "state", "found"),
    [
        ("/tea?utm_source=a&b=<c>", 1, "error", ["PAGE_STATUS_ERROR"]),
        ("/old", 0, "redirected", ["PAGE_STATUS_REDIRECT", "PAGE_META_ROBOTS_NOINDEX"]),
        ("/copy", 0, "canonical_elsewhere", ["PAGE_CANONICAL_MISMATCH", "PAGE_CANONICAL_BROKEN"]),
        ("/unseen", 0, "blocked", ["ROBOTS_DISALLOWED"]),
        ("/loop", 1, "looping", ["PAGE_REDIRECT_LOOP"]),
    ],
)
def test_the_state_and_the_findings_are_about_the_page_alone(shop, path, status, state, found):
    done = page(shop, path, "--format", "json")

    assert (done.status, done.json["page_state"], codes(done)) == (status, state, found)
    assert not re.search(r"sitemap|\blist", done.out, re.IGNORECASE)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/down", "503"),
        ("/busy", "429"),
        ("/bots", "challenge"),
        ("/private", "--ignore-robots"),
        ("/in", "robots.txt"),
        ("/far0", "redirects"),
    ],
)
def test_a_page_that_could_not_be_checked_never_passes(shop, path, cause):
    done = page(shop, path, "--fail-on", "never")

    assert (done.status, cause in done.err, "No findings" in done.out) == (2, True, False)
    assert shop.statuses("/private") == []


def test_neither_does_a_refused_or_a_dead_host(shop):
    refused = command("page", f"{shop.url}/tea")
    shop.close()
    dead = page(shop, "/tea")

    assert (refused.status, "--allow-host 127.0.0.1" in refused.out, shop.requests) == (1, True, [])
    assert (dead.status, "refused" in dead.err, "--ignore-robots" in dead.err) == (2, True, False)


def test_a_notice_in_place_of_every_page_is_no_pass_but_an_apps_shell_is(site):
    site.routes["/robots.txt"], site.otherwise = Response(status=404), NOTICE
    notice, home = page(site, "/tea"), page(site, "/?from=mail")
    site.otherwise = Response(f"<title>Shop</title><div id='app'></div>{SCRIPT}")

    assert (notice.status, "same answer as the home page" in notice.err) == (2, True)
    assert (home.status, page(site, "/tea").status) == (0, 0)


def test_a_soft_404_with_scripts_is_found_as_in_an_audit_of_the_site(shop):
    shop.otherwise = NOTICE

    assert page(shop, "/gone", "--format", "json").json["page_state"] == "soft_404"


def test_the_options_choose_what_fails_and_whether_robots_txt_binds(shop):
    strict = page(shop, "/old", "--fail-on", "warning")
    accepted = page(shop, "/old", "--fail-on", "warning", "--ignore", "PAGE_STATUS_REDIRECT")
    own = page(shop, "/in", "--ignore-robots")

    assert (strict.status, accepted.status, own.status) == (1, 0, 0)
    assert f"302 {shop.url}/old\n            301 {shop.url}/older\n            200 {shop.url}/hidden\n" in strict.out
    assert "Ignored: 2 findings." in accepted.out
    assert f'disallows {shop.url}/private for Googlebot, by "Disallow: /private" on line 5' in own.out
    assert "unexpectedly" not in page(shop, "/tea", "--max-bytes", "10").err
    assert "allows it for Bingbot" in page(shop, "/unseen", "--robots", "bing").out


def test_a_sites_text_stays_text_and_a_password_is_sent_but_not_shown(site):
    site.routes["/a"] = Response("<title>\x1b[2J[red]\u202e\x9b</title><meta name=robots content='\x1b]0;x'>")
    url = site.url.replace("http://", "me:s3cret@") + "/a"

    for form in ("table", "json"):
        done = command("page", url, *LOOPBACK, "--format", form)
        assert (done.status, "[2J[red]" in done.out) == (0, True)
        assert not re.search("[\x1b\x9b\u202e]|s3cret", done.out + done.err)
    assert site.requests[-3].headers["Authorization"] == f"Basic {base64.b64encode(b'me:s3cret').decode()}"


@pytest.mark.parametrize("url", ["", "/contact/", "ftp://a.test/", "http://"])
def test_what_is_no_address_is_refused(url):
    done = command("page", url)

    assert (done.status, done.out, "must be an http or https address" in done.err) == (2, "", True)


def test_no_advice_for_a_page_speaks_of_a_sitemap():
    project = Project()
    fixes = {row["code"]: row["fix"] for row in project.seed("page_fixes")}
    hints = {
        row["code"]: fixes.get(row["code"], row["remediation_hint"])
        for row in project.seed("finding_codes")
        if row["subject_type"] == "page-url" and row["layer"] in ("page", "robots")
    }
    # These need a crawl, an earlier audit or an entry with more than its URL.
    never_raised = re.compile("NOT_IN_SITEMAP|ORPHAN|LASTMOD|HREFLANG_MISMATCH|URL_LOST")

    assert fixes.keys() <= hints.keys()
    advice = [hint for code, hint in hints.items() if not never_raised.search(code)]
    assert [hint for hint in advice if re.search(r"sitemap(?!-audit)|\blist", hint, re.IGNORECASE)] == []


def test_a_site_in_the_settings_lends_its_login_and_its_weights_to_its_own_pages_only(shop, make_site):
    other = make_site()
    other.page("/hidden", head=NOINDEX)
    request = {"headers": {"X-Key": "s3cret"}}
    own = site_entry(shop, request=request, severity={"PAGE_META_ROBOTS_NOINDEX": "error"}, alerts="${UNSET_HOOK}")
    broken = site_entry(shop, name="docs", url=f"{shop.url}/docs/", request={"headers": {"X-Key": "${UNSET_KEY}"}})
    Path("sites.yml").write_text(json.dumps({"sites": [broken, own]}))
    shop.routes["/away"] = moved(f"{other.url}/hidden")

    done = command("page", f"{shop.url}/away")

    assert (done.status, "those of the site test" in done.out) == (1, True)
    assert {request.headers["X-Key"] for request in shop.requests} == {"s3cret"}
    assert (page(other, "/hidden").status, {request.headers["X-Key"] for request in other.requests}) == (0, {None})
    assert "UNSET_KEY is not set" in command("page", f"{shop.url}/docs/a").err


def test_a_page_is_rendered_if_its_site_is(shop):
    shop.page("/app", "<p>Some words.</p><script>document.title = 'Built'</script>")
    assert page(shop, "/app", "--format", "json").json["head_title"] != "Built"
    Path("sites.yml").write_text(json.dumps({"sites": [site_entry(shop, pages={"render": True})]}))
    assert page(shop, "/app", "--format", "json").json["head_title"] == "Built"


def test_a_hidden_key_page_or_home_page_fails_and_other_key_pages_are_not_fetched(shop):
    Path("sites.yml").write_text(json.dumps({"sites": [site_entry(shop, key_pages=["/hidden", "/tea", "/sale"])]}))
    shop.routes["/sale"] = moved("/")

    key_page = page(shop, "/hidden", "--format", "json")
    assert codes(page(shop, "/sale", "--format", "json")) == ["KEY_PAGE_BROKEN", "PAGE_STATUS_REDIRECT"]
    Path("sites.yml").unlink()
    shop.page("/", head=NOINDEX)
    home, other = (page(shop, path, "--format", "json") for path in ("", "/unseen"))

    for done in (key_page, home):
        assert (done.status, codes(done)) == (1, ["KEY_PAGE_BROKEN", "PAGE_META_ROBOTS_NOINDEX"])
    assert (other.status, shop.statuses("/tea")) == (0, [])


def test_unreadable_settings_are_an_error_only_if_they_were_named(shop):
    Path("sites.yml").write_text("sites: [")

    default, named = page(shop, "/tea"), page(shop, "/tea", "--config", "other.yml")

    assert (default.status, default.err.startswith("Warning: "), named.status) == (0, True, 2)


def test_the_home_adds_what_it_knows_under_any_spelling_even_while_it_is_locked(site, tmp_path_factory):
    workspace, url = Workspace(tmp_path_factory), f"{site.url}/caf%C3%A9"
    site.robots()
    site.sitemap("/sitemap.xml", ["/", "/café"])
    site.page("/", "<main><a href='/caf%c3%a9#menu'>Our café</a></main>")
    site.routes |= {"/caf%c3%a9": site.page("/caf%C3%A9"), "/cafe": moved("/caf%C3%A9")}
    (workspace.folder / "access.log").write_text(line("/caf%C3%A9") + line("/caf%C3%A9", 86400, 503) + line("/"))
    (workspace.folder / "pages.csv").write_bytes(as_csv([HEADINGS, [url, 1204, 50000, "2.41%", 7.5]]))
    sources = {"logs": {"paths": "access.log"}, "search_console": {"exports": "pages.csv"}}
    workspace.add("shop", site, pages={"follow_links": True}, **sources)
    workspace.land()
    site.page("/caf%C3%A9", head=NOINDEX)
    workspace.command("run")
    site.page("/caf%C3%A9")

    with duckdb.connect(workspace.home.warehouse):
        done = workspace.process("page", f"{site.url.upper()}/x/../café#menu")
    record = json.loads(workspace.command("page", f"{site.url}/cafe", "--format", "json").stdout)["record"]

    now, known = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "TIME", done.stdout).split("\nFrom the warehouse ")
    assert ("State       fine" in now, now.endswith("No findings.\n")) == (True, True)
    for expected in (
        "(site shop, last audited TIME UTC):\nLast check  TIME  noindex\n",
        f"Listed in   {site.url}/sitemap.xml\nLinked from {site.url}/\n",
        "Crawlers    googlebot: 2 requests since 2025-03-01, last on 2025-03-02 (503)\n",
        "Clicks      1,204 from 50,000 impressions",
        "TIME  warning PAGE_META_ROBOTS_NOINDEX, open\n",
        "TIME  state: fine -> noindex\n",
        "TIME  robots: noindex\n",
        "TIME  listing: listed\n",
    ):
        assert expected in known
    assert (record["url_key"], record["clicks"], record["crawler_visits"][0]["last_day"]) == (url, 1204, "2025-03-02")
    assert "From the warehouse" not in workspace.command("page", f"{site.url}/never", status=1).stdout


@pytest.mark.parametrize("version", [1, 2])
def test_the_home_of_an_earlier_release_is_read(version, tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "fixtures" / f"home-{version}.tar.xz") as archive:
        archive.extractall(tmp_path / "old", filter="data")
    home = Home(next((tmp_path / "old").rglob("sitemaps.duckdb")).parent)
    with open_published(home) as warehouse:
        [(key, sitemap)] = warehouse.sql("select url_key, source_sitemap from urls order by all limit 1").fetchall()

    record = read_record(home, [key], None)

    assert sitemap in [each["url"] for each in record["sitemaps"]]
    assert ("listing", "listed") in [(each["field"], each["new_value"]) for each in record["history"]]


def test_a_missing_or_damaged_home_costs_only_the_history(shop, checkout):
    missing = page(shop, "/tea", "--home", "nowhere")
    (checkout / "sitemaps.duckdb").write_text("no database")
    damaged = page(shop, "/tea", "--home", checkout)

    for done in (missing, damaged):
        assert (done.status, done.err.startswith("Warning: The page's history is left out.")) == (0, True)
    assert not Path("nowhere").exists()


def test_an_audit_of_what_is_one_page_points_to_page(shop):
    paths = ["/contact/", "/blog/", *(f"/blog/{n}/" for n in range(30))]
    shop.sitemap("/sitemap.xml", paths[1:])
    for path in (*paths, "/about"):
        shop.page(path)

    for path, status, start in (("/contact/", 2, "Error"), ("/blog/", 0, "Note"), ("/about", 1, "Note")):
        done = command("audit", shop.url + path, *LOOPBACK, "--inspect-pages", "1", "--format", "csv")
        last = done.err.splitlines()[-1]
        assert (done.status, last[: len(start)], last.endswith(f"sitemap-audit page {shop.url}{path}")) == (
            status,
            start,
            True,
        )
    assert "sitemap-audit page" not in command("audit", shop.url, *LOOPBACK, "--format", "csv").err
