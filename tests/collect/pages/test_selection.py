import pytest

from sitemap_ingest import PageInspection, RequestPolicy, audit_sitemap
from sitemap_ingest.collect.pages.error_pages import NO_SUCH_PAGE
from tests.support.web import Response

pytestmark = pytest.mark.slow

PATHS = [f"/p/{number}" for number in range(200)]


@pytest.fixture
def large(site_listing):
    return site_listing(PATHS)


def test_the_panel_stays_while_the_rotation_covers_the_rest(large, crawl):
    audits = [crawl(max_pages=100, follow_links=False) for _ in range(3)]

    panel = audits[0].selected("panel")
    assert len(panel) == 50
    assert all(audit.selected("panel") == panel for audit in audits)
    assert panel.union(*(audit.selected("rotation") for audit in audits)) == set(PATHS)
    assert (audits[0].coverage["mode"], audits[0].coverage["caps_hit"]) == ("sample", ["max_pages"])


def test_the_rotation_takes_open_findings_then_new_and_changed_pages(large, crawl):
    first = crawl(max_pages=50, follow_links=False)
    flawed, changed, *_ = sorted(first.selected("rotation"))
    unchecked = min(set(PATHS) - set(first.pages))
    dates = dict.fromkeys([*PATHS, "/new"], "2025-05-04T09:30:00Z") | dict.fromkeys((changed, unchecked), "2025-06-01")
    large.sitemap("/sitemap.xml", dates)

    assert crawl(max_pages=44, follow_links=False, open_findings=[flawed]).pages.keys() >= {
        flawed,
        changed,
        unchecked,
        "/new",
    }
    assert crawl(max_pages=41, follow_links=False, open_findings=[flawed]).selected("rotation") == {flawed}


def test_more_open_findings_than_fit_take_turns_and_leave_room_for_other_pages(large, crawl):
    flawed = crawl(max_pages=80, follow_links=False).selected("rotation")

    second, third = (crawl(max_pages=80, follow_links=False, open_findings=flawed).selected("rotation") for _ in "ab")

    assert len(second - flawed) == len(third - flawed) == 20
    assert second | third > flawed
    assert not second & third


def test_a_fifth_of_the_budget_goes_to_pages_that_no_sitemap_lists(large, crawl):
    large.page("/", "".join(f'<a href="{path}">x</a>' for path in [*PATHS, *(f"/extra/{n}" for n in range(50))]))

    crawled = crawl(max_pages=100)

    assert [len(crawled.selected(why)) for why in ("panel", "rotation", "home", "linked")] == [40, 40, 1, 19]
    assert all(path.startswith("/extra/") for path in crawled.selected("linked"))


def test_what_linked_pages_leave_goes_back_to_listed_ones(large, crawl):
    crawled = crawl(max_pages=100)

    assert [len(crawled.selected(why)) for why in ("panel", "rotation", "home")] == [40, 59, 1]


def test_listed_pages_that_just_fit_are_all_checked_and_hit_no_cap(large, crawl):
    crawled = crawl(max_pages=200, follow_links=False)

    assert crawled.selected("panel") == set(crawled.pages) == set(PATHS)
    assert (crawled.coverage["mode"], crawled.coverage["caps_hit"]) == ("full", [])


def test_a_one_shot_sample_is_drawn_as_the_panel_is(large, crawl):
    panel = crawl(max_pages=120, follow_links=False).selected("panel")
    large.requests.clear()
    pages = PageInspection(mode="full", max_pages=60)

    audit = audit_sitemap(f"{large.url}/sitemap.xml", pages=pages, policy=RequestPolicy(allow_hosts=["127.0.0.1"]))

    assert {request.path for request in large.requests} == panel | {"/sitemap.xml", f"/{NO_SUCH_PAGE}"}
    assert audit.coverage.select(["mode", "caps_hit"]).to_pylist() == [{"mode": "full", "caps_hit": ["max_pages"]}]


def test_only_pages_in_scope_are_eligible(site, crawl):
    site.robots("User-agent: *\nDisallow: /docs/private")
    paths = ["/docs/a", "/docs/a", "/docs/it's", "/docs/private", "/docs/old/b", "/blog/c"]
    site.document("/sitemap.xml", "\n".join([*(site.url + path for path in paths), "http://127.0.0.2/docs/d", "no"]))

    crawled = crawl(include=["/docs/"], exclude=["/docs/old/", "/docs/it's"])

    assert set(crawled.pages) == {"/docs/a"}
    assert (crawled.coverage["eligible"], crawled.coverage["deduplicated"]) == (2, 1)


def test_no_budget_records_only_the_coverage(large, crawl):
    crawled = crawl(max_pages=0)

    assert crawled.pages == crawled.contents == {}
    assert (crawled.coverage["deduplicated"], crawled.coverage["partial_run"]) == (200, False)


def test_a_check_knows_the_last_one_that_got_a_hash(site, crawl):
    site.sitemap("/sitemap.xml", {"/": "2025-01-01"})
    site.page("/", "<p>One.")
    first = crawl().pages["/"]
    site.routes["/"] = Response("Down", 503)
    crawl()
    site.sitemap("/sitemap.xml", {"/": "2025-02-02"})
    site.page("/", "<p>Two.")

    third = crawl().pages["/"]

    for name in ("checked_at", "content_hash", "lastmod"):
        assert third[f"previous_{name}"] == first[name] != third[name]


def test_the_home_page_and_key_pages_come_first_within_the_budget(large, crawl):
    large.sitemap("/sitemap.xml", ["/", *PATHS])
    large.page("/")
    large.page("/unlisted")

    crawled = crawl({"key_pages": ["/p/7", "/unlisted"]}, max_pages=5, concurrency=1)

    in_order = sorted(crawled.pages, key=lambda path: crawled.pages[path]["checked_at"])
    assert (in_order[:3], len(in_order), crawled.selected("key")) == (["/", "/p/7", "/unlisted"], 5, {"/unlisted"})
    assert set(crawl({"key_pages": ["/p/7", "/unlisted"]}, max_pages=2).pages) == {"/", "/p/7"}


def test_an_unlisted_home_page_keeps_its_turn_on_a_large_site_once_it_has_worked(large, crawl):
    large.page("/")
    assert crawl(max_pages=50, follow_links=False).selected("home") == {"/"}
    del large.routes["/"]
    assert crawl(max_pages=10, follow_links=False).selected("home") == {"/"}


def test_pages_that_a_watch_suspects_are_fetched_if_they_are_listed(large, crawl):
    suspects = (f"{large.url}/p/14", f"{large.url}/p/162", f"{large.url}/unlisted")

    assert set(crawl(demands={"first_pages": suspects}, max_pages=2).pages) == {"/p/14", "/p/162"}


def test_a_recheck_takes_open_findings_and_a_few_other_pages(large, crawl):
    crawled = crawl(open_findings=["/p/1", "/p/2", "/lost"], demands={"is_recheck": True}, follow_links=False)

    assert (crawled.selected("recheck"), crawled.selected("departed")) == ({"/p/1", "/p/2"}, {"/lost"})
    assert (len(crawled.selected("rotation")), crawled.selected("panel")) == (6, set())
    assert crawled.coverage["mode"] == "sample"


def test_a_recheck_of_nearly_all_pages_is_an_ordinary_audit(large, crawl):
    assert crawl(open_findings=PATHS[3:], demands={"is_recheck": True}).selected("panel") == set(PATHS)


def test_audits_that_are_cut_short_go_round_the_site_and_take_new_pages_at_once(site_listing, crawl):
    def sweep():
        return crawl({"key_pages": ["/7"]}, max_pages="all", max_requests=51, concurrency=1, follow_links=False)

    paths, new = [f"/{number}" for number in range(201)], [f"/new-{number}" for number in range(10)]
    site_listing(paths)

    audits = [sweep() for _ in range(5)]
    site_listing([*paths, *new])
    last = sweep()

    assert {path for audit in audits[:4] for path in audit.pages} == set(paths)
    assert audits[4].pages.keys() == audits[0].pages.keys()
    assert all(len(audit.selected("panel")) >= 40 for audit in (*audits, last))
    # One whose place in the order is the very last is in turn, and waits.
    assert len(last.selected("rotation") & set(new)) >= 8


def test_a_sample_that_is_cut_short_keeps_its_panel_rechecks_findings_and_moves_on(site_listing, crawl):
    paths = [f"/{number}" for number in range(400)]
    site_listing(paths)
    settings = {"max_pages": 200, "max_requests": 100, "concurrency": 1, "follow_links": False}
    first = crawl(**settings)
    flawed = sorted(first.selected("rotation"))[:10]

    second = crawl(open_findings=flawed, **settings)

    assert second.selected("panel") == first.selected("panel")
    assert len(second.selected("panel")) >= 40
    assert second.selected("rotation") & first.selected("rotation") == set(flawed)
    assert len(second.selected("rotation")) >= 25
