import pyarrow as pa
import pytest

from sitemap_ingest.collect.memory import Memory
from sitemap_ingest.collect.robots import MAX_CRAWL_DELAY, RobotsFiles
from sitemap_ingest.contracts.sitemaps import ROBOTS_FILES, ROBOTS_MATCHES
from sitemap_ingest.contracts.validation import validate
from sitemap_ingest.net.client import Client
from sitemap_ingest.parse.address_columns import origins_of
from sitemap_ingest.settings.contexts import RobotsContext
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.request import RequestPolicy
from sitemap_ingest.storage.audits import AuditStore
from tests.support.web import Response, moved


@pytest.fixture
def client():
    with Client(RequestPolicy(allow_hosts=["127.0.0.1"]), Limits()) as client:
        yield client


@pytest.fixture
def robots(client):
    return RobotsFiles(client, RobotsContext.preset("google"), Limits(max_robots_origins=2), respect=True)


def facts(robots, folder, urls, site_origin=None, previous_rules=None):
    store = AuditStore(folder, check=validate)
    keys = pa.array(urls, pa.string())
    robots.match(store, keys, origins_of(keys))
    robots.record(store, site_origin, Memory(robots_rules=previous_rules or {}))
    stored = store.stored("test", "1", ())
    matches = [tuple(row.values()) for row in stored.read(ROBOTS_MATCHES).to_pylist()]
    return matches, {row["origin"]: row for row in stored.read(ROBOTS_FILES).to_pylist()}


def test_each_url_is_matched_by_its_own_origin_for_the_profile_and_for_us(robots, site, make_site, tmp_path):
    other = make_site()
    site.robots("User-agent: googlebot\nDisallow: /a\n\nUser-agent: *\nDisallow: /b")
    other.robots("User-agent: *\nDisallow: /c")
    urls = [None, *(each.url + path for each in (site, other) for path in ("/a", "/b", "/c"))]

    matches, files = facts(robots, tmp_path, urls, site.url, {site.url: ["* disallow: /old"]})

    assert matches == [
        (f"{site.url}/a", "/a", 2, False),
        (f"{site.url}/b", None, None, True),
        (f"{other.url}/c", "/c", 2, True),
    ]
    assert files[site.url]["rules"] == ["* disallow: /b", "googlebot disallow: /a"]
    assert files[site.url]["previous_rules"] == ["* disallow: /old"]
    assert (files[site.url]["is_site"], files[other.url]["is_site"]) == (True, False)
    assert site.statuses("/robots.txt") == [200]


def test_origins_past_the_cap_are_not_asked_and_say_so(robots, make_site, tmp_path):
    sites = [make_site() for _ in range(3)]

    _, files = facts(robots, tmp_path, [f"{site.url}/" for site in sites])

    assert [files[site.url]["error_class"] for site in sites] == ["http_status", "http_status", "origin_budget"]
    assert "max_robots_origins" in files[sites[2].url]["error"]
    assert sites[2].requests == []


def test_an_offline_audit_records_that_it_did_not_look(tmp_path):
    offline = RobotsFiles(None, RobotsContext(), Limits(), respect=True)

    matches, files = facts(offline, tmp_path, ["https://example.com/a"])

    assert (matches, files["https://example.com"]["error_class"]) == ([], "offline")


def test_sitemap_lines_are_resolved_against_where_the_file_was_found(robots, site):
    site.routes["/robots.txt"] = moved("/files/robots.txt")
    site.routes["/files/robots.txt"] = Response("Sitemap: map.xml\nSitemap: ftp://example.com/map.xml")

    assert robots.get(site.url).sitemaps == [
        ("map.xml", f"{site.url}/files/map.xml", 1),
        ("ftp://example.com/map.xml", None, 2),
    ]


@pytest.mark.parametrize(
    ("response", "is_closed"),
    [
        (Response("User-agent: *\nDisallow: /", 404), False),
        (Response(status=401), False),
        (moved("/robots.txt"), False),
        (Response(status=429), True),
        (Response(status=500), True),
        (lambda *_: None, True),
    ],
)
def test_only_an_outage_closes_an_origin_and_no_error_page_holds_rules(robots, site, response, is_closed):
    site.routes["/robots.txt"] = response

    assert robots.is_closed(site.url) == is_closed
    assert robots.forbids(site.url, [f"{site.url}/a"]) == [False]


def test_a_file_that_redirects_past_the_guard_closes_its_origin(robots, site, make_site):
    private = make_site("127.0.0.2")
    site.routes["/robots.txt"] = moved(f"{private.url}/robots.txt")

    assert (robots.is_closed(site.url), robots.is_closed(private.url), private.requests) == (True, False, [])


def test_crawl_delay_is_bounded(robots, site):
    site.robots("User-agent: *\nCrawl-delay: 86400")

    assert robots.crawl_delay(site.url) == MAX_CRAWL_DELAY
