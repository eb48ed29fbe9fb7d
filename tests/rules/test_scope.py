"""What entitles a fetched sitemap to list pages outside its own folder or host."""

import socket

import pytest

from sitemap_ingest import RequestPolicy, RulesetContext, SettingsError, validate_sitemap
from tests.rules.file_cases import locs
from tests.support.web import Response, moved
from tests.support.xml import index

pytestmark = pytest.mark.slow

SHOP, CDN = "http://shop.test", "http://cdn.test"
PAGES = locs(f"{SHOP}/", f"{SHOP}/tea")
ON_THE_CDN = {f"{CDN}/maps/index.xml": index(f"{CDN}/maps/pages.xml"), f"{CDN}/maps/pages.xml": PAGES}
WRONG_HOST = {"SITEMAP_WRONG_HOST", "PROTOCOL_URL_OUT_OF_SCOPE"}


@pytest.fixture
def audit(site, monkeypatch):
    """Audit the first of some documents. The loopback site is a proxy that answers for every host."""
    resolve = socket.getaddrinfo

    def resolve_loopback(host, *arguments, **options):
        if host != "127.0.0.1":
            raise socket.gaierror(host)
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_loopback)

    def codes(documents, robots=None, **options):
        for address, document in documents.items():
            site.routes[address] = Response(document, content_type=None) if isinstance(document, str) else document
        if robots:
            site.routes[f"{SHOP}/robots.txt"] = robots
        findings = validate_sitemap(next(iter(documents)), policy=RequestPolicy(proxy=site.url), **options)
        return {row["code"] for row in findings.to_pylist() if row["severity"] != "info"}

    return codes


def naming(address):
    return Response(f"Sitemap: {address}\n", content_type="text/plain")


@pytest.mark.parametrize(
    ("robots", "ruleset", "expected"),
    [
        (naming(f"{CDN}/maps/index.xml"), "sitemaps.org", set()),
        (naming(f"{CDN}/maps/index.xml"), "bing", {"PROTOCOL_URL_OUT_OF_SCOPE"}),
        (naming(f"{SHOP}/sitemap.xml"), "google", WRONG_HOST),
        (Response(status=404), "sitemaps.org", WRONG_HOST),
        (Response(status=503), "sitemaps.org", {"PROTOCOL_URL_OUT_OF_SCOPE", "ROBOTS_UNREACHABLE"}),
    ],
    ids=["names the index", "under bing", "names another", "missing", "unreadable"],
)
def test_the_robots_txt_of_the_listed_host_decides(audit, robots, ruleset, expected):
    assert audit(ON_THE_CDN, robots, ruleset=ruleset) == expected


def test_a_host_that_only_redirects_to_the_files_own_vouches_for_nothing(audit):
    documents = {f"{CDN}/sitemap.xml": PAGES, f"{CDN}/robots.txt": naming(f"{CDN}/sitemap.xml")}
    assert audit(documents, moved(f"{CDN}/robots.txt")) == WRONG_HOST


def test_a_file_in_a_subfolder_may_list_the_host_whose_robots_txt_names_it(audit):
    assert audit({f"{SHOP}/maps/pages.xml": PAGES}, naming(f"{SHOP}/maps/pages.xml")) == set()


def test_an_index_may_keep_the_children_that_list_its_own_host_elsewhere(audit):
    documents = {f"{SHOP}/sitemap.xml": index(f"{CDN}/pages.xml"), f"{CDN}/pages.xml": PAGES}
    assert audit(documents, naming(f"{SHOP}/sitemap.xml"), ruleset="google") == set()


def test_an_index_of_another_hosts_sitemaps_is_on_the_wrong_host(audit):
    documents = {f"{CDN}/sitemap.xml": index(f"{SHOP}/pages.xml"), f"{SHOP}/pages.xml": PAGES}
    assert audit(documents) == {"SITEMAP_WRONG_HOST"}


def test_a_stray_entry_costs_no_request_to_its_host(audit, site):
    audit({f"{SHOP}/sitemap.xml": locs(f"{SHOP}/", f"{SHOP}/tea", f"{CDN}/")})
    assert [request.path for request in site.requests] == [f"{SHOP}/sitemap.xml"]


@pytest.mark.parametrize(
    ("property_scope", "expected"),
    [("sc-domain:Shop.test", set()), (f"{SHOP}/", set()), ("sc-domain:hop.test", WRONG_HOST)],
)
def test_the_property_of_an_index_holds_for_its_children(audit, property_scope, expected):
    assert audit(ON_THE_CDN, ruleset="google", context=RulesetContext.gsc_submission(property_scope)) == expected


def test_a_domain_property_needs_a_domain():
    with pytest.raises(SettingsError, match="property_scope"):
        RulesetContext.gsc_submission("sc-domain:")
