import re

import pytest

from sitemap_ingest.collect.pages.frontier import MAX_SERIES
from tests.support.generators import MKDOCS_PAGES, serve_mkdocs
from tests.support.judge import judge_site
from tests.support.web import Response, moved

pytestmark = pytest.mark.slow


def links(*targets):
    return "".join(f'<a href="{target}">link</a>' for target in targets)


def test_links_are_followed_on_the_sites_own_hosts(site, make_site, crawl):
    other = make_site("127.0.0.2")
    site.sitemap("/sitemap.xml", ["/listed"])
    site.page("/", f"<nav>{links('/moved')}</nav>" + links(other.url, "/photo.JPG", "/gone", "/terms.pdf"))
    site.page("/listed")
    site.page("/unlisted")
    site.routes.update({"/moved": moved("/unlisted"), "/terms.pdf": Response("%PDF", content_type="application/pdf")})

    crawled = crawl({"allow_hosts": ["127.0.0.1", "127.0.0.2"]})

    assert crawled.selected("linked") == {"/moved", "/unlisted", "/gone", "/terms.pdf"}
    assert crawled.selected("home") == {"/"}
    assert [(link["url"].removeprefix(site.url), link["is_in_content"]) for link in crawled.contents["/"]["links"]] == [
        ("/moved", False),
        ("/photo.JPG", True),
        ("/gone", True),
        ("/terms.pdf", True),
    ]
    assert [message.split(site.url)[1][:20] for message in crawled.problems] == [
        "/gone answered 404 N",
        "/terms.pdf is not HT",
    ]
    assert (other.requests, crawled.coverage["caps_hit"]) == ([], [])


def next_number(path):
    return re.sub(r"\d+", lambda number: str(int(number[0]) + 1), path)


@pytest.mark.parametrize(
    ("start", "following"),
    [
        ("/calendar/2025", lambda path: [next_number(path)]),
        ("/shop?a", lambda path: [path + "&colour", path + "&size"]),
        ("/docs/", lambda path: ["docs/"]),
    ],
)
def test_an_endless_series_is_left_and_named(site, crawl, start, following):
    site.sitemap("/sitemap.xml", ["/"])
    site.page("/", links(start))
    site.otherwise = lambda request, _: Response(links(*following(request.path)))

    crawled = crawl({"discovery": {"guesses": False}}, max_pages="all")

    assert len(crawled.selected("linked")) == MAX_SERIES + 1
    assert crawled.coverage["caps_hit"] == ["link_trap"]


def test_long_pagination_and_many_like_pages_are_no_trap(site, crawl):
    numbers = range(MAX_SERIES + 20)
    site.sitemap("/sitemap.xml", [f"/post/{number}" for number in numbers])
    site.page("/", links("/page/0", *(f"/item?id={number}" for number in numbers)))
    for number in numbers:
        site.page(f"/page/{number}", links(f"/post/{number}", f"/page/{number + 1}"))

    crawled = crawl()

    assert crawled.coverage["caps_hit"] == []
    assert len(crawled.selected("linked")) == 2 * len(numbers) + 1


def test_an_outage_carries_content_over_and_a_404_does_not(site, crawl):
    site.sitemap("/sitemap.xml", ["/", "/down", "/gone"])
    site.page("/down", links("/behind"))
    for path in ("/", "/gone", "/behind"):
        site.page(path)
    before = crawl(content=True).contents
    site.routes.update({"/down": Response("Down", 503), "/gone": Response("Gone", 404)})
    crawl(content=True)

    during = crawl(content=True).contents

    assert {path: row["is_carried"] for path, row in during.items()} == {"/": False, "/down": True, "/behind": True}
    assert during["/down"] == before["/down"] | {"is_carried": True}
    site.page("/down")
    assert set(crawl().contents) == {"/", "/down"}


def test_content_outlasts_a_site_that_is_down_altogether(site, crawl):
    site.sitemap("/sitemap.xml", ["/", "/a"])
    site.page("/")
    site.page("/a")
    crawl()
    site.routes, site.otherwise = {}, Response("Down", 503)

    assert {path: row["is_carried"] for path, row in crawl().contents.items()} == {"/": True, "/a": True}


def test_mkdocs_shows_its_unlisted_page_and_its_orphan_and_nothing_else(site, tmp_path):
    serve_mkdocs(site, tmp_path, {**MKDOCS_PAGES, "lonely.md": "# Lonely\n\nNobody links here."})
    sitemap = site.routes["/sitemap.xml"].body.decode()
    site.document("/sitemap.xml", re.sub(r"<url>\s*<loc>[^<]*/faq/</loc>.*?</url>", "", sitemap, flags=re.S))
    del site.routes["/sitemap.xml.gz"]

    judged = judge_site(site, pages={"follow_links": True})

    assert sorted(judged.sql("select code, url from findings where layer in ('page', 'robots')")) == [
        ("PAGE_NOT_IN_SITEMAP", f"{site.url}/faq/"),
        ("PAGE_ORPHAN", f"{site.url}/lonely/"),
    ]
