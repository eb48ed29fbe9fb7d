"""Faults on a crawler's way to the pages: in robots.txt, in an index, and in how a sitemap is found and served."""

from datetime import UTC, datetime, timedelta

import pytest

from sitemap_ingest import RobotsContext, audit_sitemap
from tests.rules.file_cases import rss
from tests.support.folders import BASE, listing, write_files
from tests.support.judge import Judged, land_site
from tests.support.repairs import article, image, video
from tests.support.together import together
from tests.support.web import Response, moved
from tests.support.xml import index, url, urlset

pytestmark = pytest.mark.slow

NO_PAGES = {"max_pages": 0}
DOWN = Response("Down", 503)
CHALLENGE = Response("Wait", 503, headers={"cf-mitigated": "challenge"})
POSTS = [f"/post-{number}" for number in range(4)]


def hang_up(request, handler):
    return None


def serve(site, paths=("/", "/a")):
    site.robots()
    site.sitemap("/sitemap.xml", paths, lastmod=None)
    for path in paths:
        site.page(path)


def causes(judged):
    return [code for (code,) in judged.sql("select code from causes where severity <> 'info' order by code")]


def found(judged, site, code):
    urls = judged.sql(f"select url from findings where code = '{code}' order by url")
    return [address.removeprefix(site.url) for (address,) in urls]


@pytest.mark.parametrize("answer", [Response("Broken", 500), DOWN, hang_up])
@together
def test_a_robots_txt_that_fails_alone_is_one_error_with_its_notes(site, days, answer):
    serve(site)
    site.routes["/robots.txt"] = answer
    judged = yield days.audit()
    faults = judged.sql("select code, severity, finding_count from causes where severity <> 'info'")
    assert faults == [("ROBOTS_UNREACHABLE", "error", 3)]


@pytest.mark.parametrize("answer", [*(Response(status=status) for status in (401, 403, 404, 410, 429)), CHALLENGE])
@together
def test_a_robots_txt_that_is_missing_or_withheld_is_not_unreachable(site, days, answer):
    serve(site)
    site.routes["/robots.txt"] = answer
    judged = yield days.audit()
    assert causes(judged) == []


@pytest.mark.parametrize(("hosts", "cap", "count"), [([], 9, 0), (["127.0.0.2"], 9, 1), (["127.0.0.2"], 1, 0)])
@together
def test_the_robots_txt_of_a_second_origin_counts_only_on_one_of_the_sites_hosts(site, days, hosts, cap, count):
    serve(site)
    other = days.make_site("127.0.0.2")
    other.otherwise = DOWN
    addresses = [site.url + "/", site.url + "/a", other.url + "/b", f"http://localhost:{site.port}/refused"]
    site.document("/sitemap.xml", urlset(*map(url, addresses)))
    settings = {"hosts": hosts, "allow_hosts": ["127.0.0.1", "127.0.0.2"], "limits": {"max_robots_origins": cap}}
    judged = yield days.audit(pages=NO_PAGES, **settings)
    assert found(judged, other, "ROBOTS_UNREACHABLE") == ["/robots.txt"] * count


@pytest.mark.parametrize("answer", [DOWN, hang_up])
@pytest.mark.parametrize(("was_up", "cause"), [(True, "FETCH_FAILED"), (False, "SITEMAP_SEARCH_FAILED")])
@together
def test_a_site_that_is_down_has_one_cause(site, days, answer, was_up, cause):
    if was_up:
        serve(site)
        days.audit()
    site.routes, site.otherwise = {}, answer
    judged = yield days.audit()
    assert (causes(judged), found(judged, site, "ROBOTS_UNREACHABLE")) == ([cause], ["/robots.txt"])


@together
def test_an_outage_behind_a_cached_sitemap_adds_no_cause_to_that_of_the_pages(site, days):
    serve(site, POSTS)
    site.routes, site.otherwise = {"/sitemap.xml": site.routes["/sitemap.xml"]}, DOWN
    judged = yield days.audit(pages={"respect_robots": False})
    assert (causes(judged), found(judged, site, "ROBOTS_UNREACHABLE")) == (["PAGE_STATUS_ERROR"], ["/robots.txt"])


@together
def test_a_search_that_only_robots_txt_spoils_is_its_echo(site, days):
    site.routes["/robots.txt"] = DOWN
    judged = yield days.audit()
    assert judged.sql("select code, finding_count from causes") == [("ROBOTS_UNREACHABLE", 2)]


@together
def test_only_an_answer_resolves_an_unreachable_robots_txt(site, days):
    history = "select state from finding_history where code = 'ROBOTS_UNREACHABLE' order by first_seen_at limit 1"
    serve(site)
    site.routes["/robots.txt"] = DOWN
    days.audit()
    site.routes, site.otherwise = {}, DOWN
    judged = yield days.audit()
    assert judged.sql(history) == [("not_rechecked",)]
    site.otherwise = Response(status=404)
    serve(site)
    judged = yield days.audit()
    assert judged.sql(history) == [("resolved",)]


@together
def test_the_children_that_one_rule_blocks_are_one_cause(site, days):
    site.robots("User-agent: *\nDisallow: /api/\nAllow: /api/open")
    site.index("/sitemap.xml", ["/api/1.xml", "/api/2.xml", "/api/open.xml", "/old.xml"])
    site.routes["/old.xml"] = moved("/api/3.xml")
    for name in ("1", "2", "3", "open"):
        site.sitemap(f"/api/{name}.xml", [f"/{name}"])
    judged = yield days.audit(pages=NO_PAGES)
    assert found(judged, site, "ROBOTS_SITEMAP_DISALLOWED") == ["/api/1.xml", "/api/2.xml", "/api/3.xml"]
    assert judged.sql("select explanation from causes where code = 'ROBOTS_SITEMAP_DISALLOWED'") == [
        ('3 files of the sitemap are blocked by "Disallow: /api/" on line 2 of robots.txt.',)
    ]


def test_a_folder_is_judged_by_its_own_robots_txt(tmp_path):
    files = {
        "index.html": "<title>Tea</title>",
        "robots.txt": "User-agent: *\nDisallow: /maps/",
        "sitemap.xml": index(f"{BASE}/maps/pages.xml"),
        "maps/pages.xml": listing("/"),
    }
    audit = audit_sitemap(write_files(tmp_path, files), offline=True, base_url=BASE, robots=RobotsContext())
    [finding] = audit.findings.to_pylist()
    assert finding["message"].startswith(f"robots.txt disallows {BASE}/maps/pages.xml for")
    assert [row["status"] for row in audit.triggers.to_pylist() if row["rule_id"] == 8] == ["fail"]


@together
def test_a_child_repeats_its_siblings_unless_it_is_meant_to(site, days):
    def entries(paths, more=""):
        return [url(site.url + path, more=more) for path in paths]

    picture = image(f"{site.url}/tea.jpg")
    children = {
        "/first.xml": entries(["/", *POSTS]),
        "/again.xml": entries(POSTS),
        "/mostly.xml": entries([*POSTS[:2], "/own"]),
        "/illustrated.xml": entries(POSTS[:2], picture) + entries(POSTS[2:]),
        "/half.xml": entries([*POSTS[:2], "/new-1", "/new-2"]),
        "/home.xml": entries(["/"]),
        "/stills.xml": entries(POSTS, picture),
        "/images.xml": entries(POSTS[:2], picture) + entries(POSTS[2:]),
        "/films.xml": entries(POSTS, video(f"{site.url}/player")),
        "/latest.xml": entries(POSTS, article()),
    }
    for path, listed in children.items():
        site.document(path, urlset(*listed))
    site.document("/feed.xml", rss(page=site.url + POSTS[0]))
    site.index("/sitemap.xml", [*children, "/feed.xml"])
    site.index("/other.xml", ["/cousin.xml"])
    site.sitemap("/cousin.xml", POSTS)
    site.robots(sitemaps=["/sitemap.xml", "/other.xml"])
    judged = yield days.audit(pages=NO_PAGES)
    assert found(judged, site, "SITEMAP_REPEATS_SIBLING") == ["/again.xml", "/illustrated.xml", "/mostly.xml"]
    assert causes(judged).count("SITEMAP_REPEATS_SIBLING") == 1


def serve_dated_index(site, dates):
    document = site.index("/sitemap.xml", dates)
    for path, date in dates.items():
        document.body = document.body.replace(f"{path}</loc>", f"{path}</loc><lastmod>{date}</lastmod>")
    site.robots()


@together
def test_an_index_date_is_stale_only_if_no_reading_of_the_dates_excuses_it(site, days):
    now = datetime.now(UTC)
    stale = {
        "/days.xml": ("2025-03-01", "2025-03-03"),
        "/recent.xml": ("2025-03-01", (now - timedelta(hours=2)).isoformat()),
        "/times.xml": ("2025-03-01T10:00:00Z", "2025-03-02T10:00:01Z"),
    }
    sound = {
        "/a-day.xml": ("2025-03-01T10:00:00Z", "2025-03-02T12:00:00+02:00"),
        "/next-day.xml": ("2025-03-01", "2025-03-02T23:00:00-08:00"),
        "/month.xml": ("2025-03", "2025-03-30"),
        "/epoch.xml": ("1970-01-01", "2025-03-30"),
        "/invalid.xml": ("2025-03-01", "2025/04/30"),
        "/future.xml": ("2025-03-01", (now + timedelta(hours=5)).isoformat()),
        "/request.xml": ("2025-03-01", now.isoformat()),
    }
    for path, (_, date) in (stale | sound).items():
        site.sitemap(path, {f"{path}/old": "1969-07-20", f"{path}/new": date})
    site.sitemap("/built.xml", {f"/built/{second}": f"2025-06-01T00:00:{second}Z" for second in range(10, 30)})
    serve_dated_index(site, {path: dates[0] for path, dates in (stale | sound).items()} | {"/built.xml": "2025-03-01"})
    judged = yield days.audit(pages=NO_PAGES)
    assert found(judged, site, "INDEX_LASTMOD_STALE") == list(stale)


def test_a_reused_index_is_not_blamed_for_what_came_after_it(site, tmp_path):
    serve_dated_index(site, {"/before.xml": "2025-03-01", "/after.xml": "2025-03-01"})
    site.sitemap("/before.xml", {"/a": "2025-03-10"})
    site.sitemap("/after.xml", {"/b": "2025-03-20"})
    judged = Judged([land_site(tmp_path, site, pages=NO_PAGES)])
    judged.connection.execute("update raw.sources set fetched_at = '2025-03-15' where kind = 'index'")
    assert found(judged, site, "INDEX_LASTMOD_STALE") == ["/before.xml"]


@together
def test_a_double_encoding_explains_its_404_and_a_page_that_works_is_spared_from_then_on(site, days):
    serve(site, ["/", "/named%2520so", "/gr%25C3%25BCn"])
    del site.routes["/gr%25C3%25BCn"]
    judged = yield days.audit()
    assert judged.sql("select code, finding_count from causes where severity <> 'info'") == [("URL_DOUBLE_ENCODED", 2)]
    site.routes["/named%2520so"] = Response(status=429)
    judged = yield days.audit()
    assert found(judged, site, "URL_DOUBLE_ENCODED") == ["/gr%25C3%25BCn"]


@together
def test_a_double_encoding_explains_why_the_page_that_it_means_is_unlisted(site, days):
    serve(site, ["/", "/gr%25C3%25BCn"])
    del site.routes["/gr%25C3%25BCn"]
    site.page("/", '<a href="/gr%C3%BCn">Green</a> <a href="/other">Other</a>')
    for path in ("/gr%C3%BCn", "/other"):
        site.page(path, f"<p>All about {path}</p>")
    judged = yield days.audit(pages={"follow_links": True})
    assert judged.sql("select code, finding_count from causes where severity <> 'info' order by code") == [
        ("PAGE_NOT_IN_SITEMAP", 1),
        ("URL_DOUBLE_ENCODED", 3),
    ]


@pytest.mark.parametrize("is_declared", [True, False])
@together
def test_a_sitemap_under_status_404_needs_its_status_corrected(site, days, is_declared):
    site.robots(sitemaps=["/wp-sitemap.xml"] * is_declared)
    site.sitemap("/wp-sitemap.xml", [f"/{number}" for number in range(2000)]).status = 404
    judged = yield days.audit()
    [(code, explanation, fix)] = judged.sql("select code, explanation, fix from causes")
    assert (code, "its body is a sitemap" in explanation, fix[:18]) == ("FETCH_FAILED", True, "Correct the status")


@together
def test_an_empty_urlset_under_status_404_is_a_missing_file(site, days):
    site.robots()
    site.sitemap("/sitemap.xml", []).status = 404
    judged = yield days.audit()
    assert judged.sql("select code, contains(explanation, 'body') from causes") == [("FETCH_FAILED", False)]


@together
def test_a_guess_under_status_404_is_no_fault_beside_a_sitemap_that_works(site, days):
    serve(site)
    site.sitemap("/wp-sitemap.xml", ["/a"]).status = 404
    judged = yield days.audit()
    assert causes(judged) == []


@together
def test_wordpress_with_plain_permalinks_has_a_sitemap_and_its_outage_is_no_loss(site, days):
    children = {f"/?sitemap=posts&sitemap-subtype=post&paged={number}": f"/?p={number}" for number in (1, 2)}
    site.index("/?sitemap=index", children)
    for child, page in children.items():
        site.sitemap(child, [page])
    judged = yield days.audit(pages=NO_PAGES)
    assert (causes(judged), len(judged.rows("urls"))) == ([], 2)
    site.routes["/?sitemap=index"] = DOWN
    judged = yield days.audit(pages=NO_PAGES)
    assert (causes(judged), judged.sql("select url from url_changes where change = 'removed'")) == (
        ["FETCH_FAILED"],
        [],
    )


@pytest.mark.parametrize("home", [Response("<h1>Tea</h1>"), Response(status=403), DOWN, moved("/"), Response(rss())])
@together
def test_a_site_that_ignores_the_query_still_has_no_sitemap(site, days, home):
    site.routes["/?sitemap=index"] = home
    judged = yield days.audit(pages=NO_PAGES)
    assert (causes(judged), len(site.statuses("/?sitemap=index"))) == (["SITEMAP_NOT_FOUND"], 1)


@together
def test_a_site_with_a_sitemap_is_not_asked_for_the_query(site, days):
    serve(site)
    yield days.audit(pages=NO_PAGES)
    assert site.statuses("/?sitemap=index") == []
