"""A real site over several days."""

import pytest

from tests.support.history import History
from tests.support.judge import land_site
from tests.support.web import Response

OLD, NEW = "2024-01-01T10:00:00Z", "2024-02-01T10:00:00Z"
NOINDEX = '<meta name="robots" content="noindex">'


@pytest.fixture
def shop(site):
    site.robots()
    site.index("/sitemap.xml", ["/a.xml", "/b.xml"])
    site.sitemap("/a.xml", ["/a1", "/a2"], OLD)
    site.sitemap("/b.xml", ["/b1", "/b2"], OLD)
    for path in ("/", "/a1", "/a2", "/a3", "/b1", "/b2"):
        site.page(path)
    return site


@pytest.fixture
def audit(shop, tmp_path):
    return lambda: land_site(tmp_path, shop)


def changes(history, site):
    rows = history.sql("select change, url from url_changes order by changed_at, url")
    return [(change, url.removeprefix(site.url)) for change, url in rows]


def test_an_unchanged_day_writes_no_url_and_judging_again_writes_nothing(audit):
    history = History()
    history.build(audit())
    history.build(second := audit())
    assert (history.written["url_history"], history.written["url_changes"]) == (0, 0)
    history.build(second, already_built=[second.audit_id])
    assert set(history.written.values()) == {0}
    assert history.sql("select url_count, is_complete from audits") == [(4, True)] * 2
    assert history.sql("select count(*) from trigger_history") == [(20,)]


def test_only_a_complete_audit_removes_and_moving_between_files_is_no_change(shop, audit):
    history = History(["url_changes"])
    history.build(audit())
    shop.routes["/b.xml"] = Response("Down", 503)
    shop.sitemap("/a.xml", {"/a1": NEW, "/a3": OLD})
    history.build(audit())
    assert changes(history, shop) == [("lastmod_changed", "/a1"), ("added", "/a3")]
    shop.sitemap("/b.xml", ["/b1", "/a2"], OLD)
    history.build(audit())
    assert changes(history, shop)[2:] == [("removed", "/b2")]


def test_a_file_that_was_down_at_first_adds_nothing_when_it_comes_up(shop, audit):
    working, shop.routes["/b.xml"] = shop.routes["/b.xml"], Response("Down", 503)
    first = audit()
    shop.routes["/b.xml"] = working
    shop.sitemap("/a.xml", ["/a1", "/a2", "/a3"], OLD)
    history = History(["url_changes"])
    history.build(first, audit())
    assert changes(history, shop) == [("added", "/a3")]


def test_a_finding_outlasts_an_outage_is_resolved_by_a_check_and_returns_as_a_new_episode(shop, audit):
    faulty, clean = shop.page("/b1", head=NOINDEX), shop.page("/b1")
    down = Response("Down", 503)
    audits = []
    for answer in (faulty, down, faulty, clean, faulty, down):
        shop.routes["/b1"] = answer
        audits.append(audit())
    history = History()
    history.build(*audits)
    days = [started_at for (started_at,) in history.sql("select started_at from audits order by all")]
    query = "select first_seen_at, last_seen_at, resolved_at, state from finding_history where code like '%NOINDEX'"
    assert sorted(history.sql(query)) == [
        (days[0], days[2], days[3], "resolved"),
        (days[4], days[4], None, "not_rechecked"),
    ]


def test_a_robots_txt_that_is_down_resolves_nothing_though_the_crawler_would_ignore_it(shop, tmp_path):
    history = History(["finding_history"])
    shop.robots("User-agent: *\nDisallow: /a1")
    first = land_site(tmp_path, shop, robots="bing")
    shop.routes["/robots.txt"] = Response("Slow down", 429)
    history.build(first, land_site(tmp_path, shop, robots="bing"))
    assert history.sql("select state from finding_history where code = 'ROBOTS_DISALLOWED'") == [("not_rechecked",)]


def test_an_unlisted_page_is_resolved_once_a_whole_crawl_finds_no_link_to_it(shop, tmp_path):
    history = History(["finding_history"])
    shop.page("/", '<a href="/a3">Forgotten</a>')
    first = land_site(tmp_path, shop, pages={"follow_links": True})
    shop.page("/")
    history.build(first, land_site(tmp_path, shop, pages={"follow_links": True}))
    assert history.sql("select state from finding_history where code = 'PAGE_NOT_IN_SITEMAP'") == [("resolved",)]


def test_trust_in_a_files_lastmod_is_counted_per_audit_and_over_time(shop, audit):
    history = History(["lastmod_trust"])
    first = audit()
    shop.page("/a1", "<p>New words under the old date.</p>")
    shop.sitemap("/a.xml", {"/a1": OLD, "/a2": NEW})
    history.build(first, audit())
    history.build(audit())
    columns = "compared_count, agreeing_count, stale_count, inflated_count, cumulative_share"
    assert history.sql(f"select {columns} from lastmod_trust order by sitemap_url, started_at") == [
        (2, 0, 1, 1, 0),
        (2, 2, 0, 0, 0.5),
        (2, 2, 0, 0, 1),
        (2, 2, 0, 0, 1),
    ]
