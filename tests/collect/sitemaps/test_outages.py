from datetime import UTC, datetime, timedelta

import pytest

from sitemap_ingest.collect import recall
from sitemap_ingest.contracts.sitemaps import AUDITS, ROBOTS_FILES, SOURCES
from tests.support import xml
from tests.support.judge import Judged, land_site
from tests.support.web import Response, moved

pytestmark = pytest.mark.slow

PAGES = [f"/p{number}" for number in range(8)]
MAINTENANCE = Response("<!doctype html><title>Maintenance</title><p>Back soon")
GONE = Response("No such page", 404)


@pytest.fixture
def collect(tmp_path, site):
    site.sitemap("/sitemap.xml", PAGES)
    site.sitemap("/news-sitemap.xml", ["/news"])
    return lambda **settings: land_site(tmp_path, site, pages={"max_pages": 0}, **settings)


@pytest.fixture
def wait(monkeypatch):
    """`wait(days)` makes later audits remember as if that many days had passed since all earlier ones."""

    def set_ahead(days):
        later = type("Later", (datetime,), {"now": lambda zone: datetime.now(UTC) + timedelta(days=days)})
        monkeypatch.setattr(recall, "datetime", later)

    return set_ahead


def listing(audit):
    [row] = audit.read(AUDITS).to_pylist()
    return row["is_complete"], row["distinct_url_count"]


def statuses(audit):
    return dict(Judged([audit]).sql("select rule_id, status from int_trigger_statuses"))


def text(body):
    return Response(body, content_type="text/plain")


@pytest.mark.parametrize(
    "answer",
    [
        MAINTENANCE,
        Response(""),
        Response('{"error": "try again"}', content_type="application/json"),
        Response("<Error><Code>InternalError</Code></Error>", content_type="application/xml"),
        Response(xml.urlset("<b>Warning</b>: too many connections"), content_type="application/xml"),
        Response(b"\x1f\x8b\x08 cut short"),
        Response("Log in", 401),
        moved("/login", 302),
        moved("/", 302),
        text("We are down for maintenance. See\nhttps://example.test/status\n"),
        text("https://example.test/status"),
    ],
)
def test_a_sitemap_that_answers_anything_else_is_awaited(site, collect, answer):
    site.page("/login")
    site.page("/")
    collect()
    site.routes["/sitemap.xml"] = answer

    assert listing(collect()) == (False, 1)


def test_waiting_ends_when_the_sitemap_returns(site, collect):
    collect()
    sitemap, site.routes["/sitemap.xml"] = site.routes["/sitemap.xml"], MAINTENANCE

    assert [listing(collect()), listing(collect())] == [(False, 1), (False, 1)]
    site.routes["/sitemap.xml"] = sitemap
    assert listing(collect()) == (True, 9)


@pytest.mark.parametrize(
    ("answer", "count"), [(GONE, 1), (Response("Gone", 410), 1), (Response(xml.urlset("<!-- no posts -->")), 1)]
)
def test_a_sitemap_that_is_gone_or_empty_is_not_awaited(site, collect, answer, count):
    collect()
    site.routes["/sitemap.xml"] = answer

    assert listing(collect()) == (True, count)


def test_waiting_ends_a_week_after_the_first_miss(site, collect, wait):
    collect()
    site.routes["/sitemap.xml"] = MAINTENANCE
    wait(30)
    assert listing(collect()) == (False, 1)
    wait(6.9)
    assert listing(collect()) == (False, 1)
    wait(7)
    assert listing(collect()) == (True, 1)


def test_waiting_ends_when_robots_txt_declares_other_sitemaps_that_are_read_whole(site, collect):
    site.robots(sitemaps=["/news-sitemap.xml"])
    collect()
    site.routes["/sitemap.xml"] = MAINTENANCE
    assert listing(collect()) == (False, 1)
    site.robots(sitemaps=["/news-sitemap.xml", "/new.xml"])
    assert listing(collect()) == (False, 1)
    site.sitemap("/new.xml", PAGES)
    assert listing(collect()) == (True, 9)


@pytest.mark.parametrize("answer", [text(""), moved("/login", 302)])
def test_a_declared_sitemap_is_awaited_while_robots_txt_says_nothing(site, collect, answer):
    site.page("/login")
    site.routes["/products.xml"] = site.routes.pop("/sitemap.xml")
    site.robots(sitemaps=["/products.xml"])
    collect()
    site.routes["/robots.txt"] = answer

    assert listing(collect()) == (False, 1)
    site.robots(sitemaps=[])
    assert listing(collect()) == (True, 1)


def test_a_linked_sitemap_is_awaited_while_the_home_page_is_replaced(site, collect):
    site.routes["/linked.xml"] = site.routes.pop("/sitemap.xml")
    site.page("/", head='<link rel="sitemap" href="/linked.xml">')
    collect()
    site.routes["/"] = MAINTENANCE

    assert listing(collect()) == (False, 1)
    del site.routes["/linked.xml"]
    assert listing(collect()) == (True, 1)


@pytest.mark.parametrize(
    ("path", "answer"), [("/a.xml", moved("/sitemap.xml", 302)), ("/sitemap.xml", Response(xml.index()))]
)
def test_a_child_that_leads_back_to_its_index_and_an_emptied_index_are_outages(site, collect, path, answer):
    site.sitemap("/a.xml", PAGES)
    site.index("/sitemap.xml", ["/a.xml", "/news-sitemap.xml"])
    site.robots()
    collect()
    site.routes[path] = answer

    assert listing(collect()) == (False, 1)
    site.index("/sitemap.xml", ["/news-sitemap.xml"])
    assert listing(collect()) == (True, 1)


@pytest.mark.parametrize("notice", ["Down for now. See\nhttps://example.test/status", "https://example.test/status"])
def test_a_notice_at_every_address_lists_no_url(site, collect, notice):
    site.robots()
    collect()
    site.routes, site.otherwise = {}, text(notice)

    assert listing(collect()) == (False, 0)


def test_a_sitemap_that_is_read_at_its_own_address_is_not_awaited_at_one_that_redirected(site, collect):
    site.routes["/wp-sitemap.xml"] = site.routes["/sitemap.xml"]
    site.routes["/sitemap.xml"] = moved("/wp-sitemap.xml")
    collect()
    site.routes["/sitemap.xml"] = MAINTENANCE

    assert listing(collect()) == (True, 9)


def test_a_short_text_sitemap_may_change(site, collect):
    site.routes["/sitemap.txt"] = text(f"# Our pages\n{site.url}/a\n")
    collect()
    site.routes["/sitemap.txt"] = text(f"# Our pages\n{site.url}/b\n")
    site.routes["/news-sitemap.xml"] = text(f"{site.url}/news")

    assert listing(collect()) == (True, 10)


def test_the_sitemaps_of_an_address_that_the_settings_dropped_are_not_awaited(site, make_site, collect):
    collect()
    other = make_site()
    other.sitemap("/sitemap.xml", ["/a"])

    assert listing(collect(url=other.url)) == (True, 1)


def test_maintenance_is_never_taken_for_a_site_without_a_sitemap(site, collect):
    collect()
    site.routes, site.otherwise = {}, MAINTENANCE
    collect()

    rules = statuses(collect())

    assert (rules[1], rules[2]) == ("fail", "unknown")


def robots_file(audit):
    [row] = audit.read(ROBOTS_FILES).to_pylist()
    return row["error_class"], row["previous_rules"]


def test_maintenance_at_robots_txt_changes_no_rule_for_a_week(site, collect, wait):
    site.robots("User-agent: *\nDisallow: /cart")
    collect()
    site.routes["/robots.txt"] = MAINTENANCE
    collect()

    audit = collect()

    assert robots_file(audit) == ("not_robots", ["* disallow: /cart"])
    rules = statuses(audit)
    assert (rules[6], rules[8], listing(audit)) == ("unknown", "unknown", (True, 9))
    wait(7)
    assert robots_file(collect()) == (None, ["* disallow: /cart"])


def test_a_site_that_always_answers_html_at_robots_txt_stays_healthy(site, collect):
    site.otherwise = site.page("/")
    collect()

    audit = collect()

    assert (robots_file(audit), listing(audit), statuses(audit)[6]) == ((None, []), (True, 9), "pass")


@pytest.mark.parametrize("redirected", [["/"], ["/", "/robots.txt", "/sitemap.xml"], ["/robots.txt", "/sitemap.xml"]])
def test_the_named_sitemap_of_an_old_site_is_audited_without_those_of_the_new_one(site, make_site, collect, redirected):
    new = make_site()
    new.page("/", head='<link rel="sitemap" href="/sitemap.xml">')
    new.robots()
    new.sitemap("/sitemap.xml", ["/new"])
    site.routes = {"/old.xml": site.routes["/sitemap.xml"], "/": Response("Down", 503)}
    site.routes |= {path: moved(new.url + path) for path in redirected}

    audit = collect(url=f"{site.url}/old.xml")

    assert audit.read(SOURCES)["final_url"].to_pylist() == [f"{site.url}/old.xml"]
    assert (listing(audit), new.statuses("/sitemap.xml")) == ((True, 8), [])


DOWN = Response("Down", 503)
LIMITED = Response("Slow down", 429)
CHALLENGE = Response("Wait", 503, headers={"cf-mitigated": "challenge"})


def hang_up(request, handler):
    return None


def publish(site, how):
    """Serve the site's only sitemap where a search finds it in this way, and return its path."""
    path = {"declared": "/products.xml", "usual": "/sitemap.xml", "guessed": "/wp-sitemap.xml", "linked": "/map.xml"}[
        how
    ]
    site.routes = {path: site.routes["/sitemap.xml"]}
    site.robots(sitemaps=[path] if how in ("declared", "usual") else [])
    site.page("/", head=f'<link rel="sitemap" href="{path}">' if how == "linked" else "")
    return path


def verdict(site, audit):
    """Return rule 1's status, its failing paths, and the causes."""
    judged = Judged([audit])
    [(status,)] = judged.sql("select status from trigger_summary where rule_id = 1")
    subjects = judged.sql("select subject from trigger_findings where rule_id = 1 order by 1")
    causes = judged.sql("select code from causes where severity in ('fatal', 'error')")
    return status, [subject.removeprefix(site.url) for (subject,) in subjects], [code for (code,) in causes]


@pytest.mark.parametrize(
    ("how", "answer"), [("declared", DOWN), ("usual", DOWN), ("linked", DOWN), ("guessed", DOWN), ("guessed", hang_up)]
)
def test_a_known_sitemap_fails_rule_1_as_one_cause_for_as_long_as_the_site_is_down(site, collect, wait, how, answer):
    path = publish(site, how)
    collect()
    site.routes, site.otherwise = {}, answer
    first, _ = collect(), collect()
    wait(30)

    for audit in (first, collect()):
        assert verdict(site, audit) == ("fail", [path], ["FETCH_FAILED"])
        assert listing(audit) == (False, 0)


@pytest.mark.parametrize(("how", "answer"), [("declared", LIMITED), ("guessed", LIMITED), ("usual", CHALLENGE)])
def test_a_known_sitemap_behind_a_rate_limit_or_a_challenge_is_unknown(site, collect, how, answer):
    publish(site, how)
    collect()
    site.routes, site.otherwise = {}, answer

    assert verdict(site, collect()) == ("unknown", [], ["SITEMAP_SEARCH_FAILED"])


def test_every_declared_sitemap_of_a_site_that_is_down_is_named(site, collect):
    paths = [f"/part-{number}.xml" for number in range(5)]
    site.routes = {}
    site.robots(sitemaps=paths)
    for path in paths:
        site.sitemap(path, [path + "/page"])
    collect()
    site.routes, site.otherwise = {}, DOWN

    assert verdict(site, collect()) == ("fail", paths, ["FETCH_FAILED"])


def test_the_children_of_a_known_index_are_read_while_robots_txt_is_down(site, collect):
    site.routes = {"/a.xml": site.routes["/sitemap.xml"]}
    site.sitemap("/b.xml", ["/b"])
    site.index("/all.xml", ["/a.xml", "/b.xml"])
    site.robots(sitemaps=["/all.xml"])
    collect()
    site.routes["/robots.txt"] = site.routes["/b.xml"] = DOWN

    audit = collect()

    assert verdict(site, audit) == ("fail", ["/b.xml"], ["FETCH_FAILED", "ROBOTS_UNREACHABLE"])
    assert listing(audit) == (False, 8)


@pytest.mark.parametrize(("answer", "status"), [(DOWN, "fail"), (GONE, "pass"), (MAINTENANCE, "pass")])
def test_a_guessed_sitemap_beside_another_fails_rule_1_only_when_it_is_down(site, collect, answer, status):
    collect()
    site.routes["/sitemap.xml"] = answer

    assert statuses(collect())[1] == status


def test_a_linked_sitemap_that_is_down_with_the_home_page_fails_rule_1(site, collect):
    path = publish(site, "linked")
    collect()
    site.routes["/"] = site.routes[path] = DOWN

    assert verdict(site, collect()) == ("fail", [path], ["FETCH_FAILED"])
