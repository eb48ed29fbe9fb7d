"""What becomes of a URL because of what it answers. One site holds every case."""

import pytest

from sitemap_ingest import PageInspection, RequestPolicy, repair_sitemap
from tests.support import xml
from tests.support.repairs import Written, article, image, links
from tests.support.web import NOINDEX, Response, WebSite, moved

pytestmark = pytest.mark.slow

OPTIONS = {
    "pages": PageInspection(mode="full", max_pages="all", max_requests=None, pause=0, respect_robots=True),
    "policy": RequestPolicy(allow_hosts=["127.0.0.1"]),
}

KEPT = [
    "/sound",
    "/busy",
    "/limited",
    "/forbidden",
    "/temporary",
    "/temporary-to-404",
    "/permanent-then-temporary",
    "/to-forbidden",
    "/hop-0",
    "/loop",
    "/js/null",
    "/canonical-404",
    "/canonical-blocked",
    "/canonical-busy",
    "/canonical-localhost",
    "/two-canonicals",
    "/ping",
    "/pong",
    "/slash/",
    "/really%2520named",
]
DROPPED = {
    "/404": "It answers 404.",
    "/js/undefined": "It answers 404.",
    "/410": "It answers 410.",
    "/soft": "It shows an error page.",
    "/noindex": "It is noindex.",
    "/private/a": "It is disallowed by robots.txt.",
    "/to-404": "which answers 404.",
    "/to-error-page": "which shows an error page.",
    "/to-noindex": "which is noindex.",
    "/to-blocked": "which is disallowed by robots.txt.",
    "/to-elsewhere": "on another site.",
    "/syndicated": "on another site.",
}
REPLACED = {
    "/old": "/new",
    "/older": "/new",
    "/twin": "/sound",
    "/variant": "/product",
    "/to-variant": "/product",
    "/canonical-moved": "/new",
    "/slash": "/slash/",
    "/to-canonical-404": "/canonical-404",
    "/to-home": "/",
}


def serve_cases(site, elsewhere):
    site.robots("User-agent: *\nDisallow: /private/")
    for path in ("/", "/sound", "/new", "/product", "/en", "/de-neu", "/private/a", "/private/b"):
        site.page(path)
    for path in ("/really%2520named", "/gr%C3%BCn"):
        site.page(path)
    for path in ("/noindex", "/unlisted-noindex"):
        site.page(path, head=NOINDEX)
    for path in ("/soft", "/unlisted-soft"):
        site.page(path, "<h1>Page not found</h1>", canonical=False)
    canonicals = {
        "/canonical-404": "/nothing",
        "/canonical-blocked": "/private/b",
        "/canonical-busy": "/busy",
        "/canonical-localhost": "http://localhost:1313/a",
        "/canonical-moved": "/old",
        "/ping": "/pong",
        "/pong": "/ping",
        "/slash/": "/slash",
        "/variant": "/product",
        "/unlisted-variant": "/product",
        "/syndicated": f"{elsewhere.url}/a",
        "/es": "/en",
    }
    for path, target in canonicals.items():
        site.page(path, canonical=target)
    site.page("/two-canonicals", head='<link rel="canonical" href="/new">', canonical="/sound")
    elsewhere.page("/a")
    statuses = {"/busy": 503, "/js/null": 503, "/limited": 429, "/forbidden": 403, "/410": 410}
    site.routes |= {path: Response("No", status, headers={"Retry-After": "0"}) for path, status in statuses.items()}
    site.routes |= {"/temporary": moved("/new", 302), "/temporary-to-404": moved("/nothing", 307)}
    permanent = {
        "/old": "/new",
        "/older": "/old",
        "/twin": "/sound",
        "/slash": "/slash/",
        "/loop": "/loop-2",
        "/loop-2": "/loop",
        "/permanent-then-temporary": "/temporary",
        "/to-forbidden": "/forbidden",
        "/to-404": "/nothing",
        "/to-error-page": "/unlisted-soft",
        "/to-noindex": "/unlisted-noindex",
        "/to-blocked": "/private/c",
        "/to-elsewhere": f"{elsewhere.url}/a",
        "/to-variant": "/unlisted-variant",
        "/to-canonical-404": "/canonical-404",
        "/to-home": "/",
        "/de": "/de-neu",
        # More hops than are followed, but no loop.
        **{f"/hop-{number}": f"/hop-{number + 1}" for number in range(7)},
    }
    site.routes |= {path: moved(target, 308 if path == "/older" else 301) for path, target in permanent.items()}
    cluster = {f"/{code}": links({each: f"{site.url}/{each}" for each in LANGUAGES}) for code in LANGUAGES}
    more = {path: image(f"{site.url}{path}.jpg") for path in ("/sound", "/twin", "/old", "/to-home")}
    more |= {"/older": article(), **cluster}
    paths = [*REPLACED, *KEPT, *DROPPED, *cluster, "/gr%25C3%25BCn"]
    site.document("/sitemap.xml", xml.urlset(*(xml.url(site.url + path, more=more.get(path, "")) for path in paths)))


# German has moved, French is gone, and Spanish names English as its canonical.
LANGUAGES = ("en", "de", "fr", "es")


@pytest.fixture(scope="module")
def shop():
    site, elsewhere = WebSite(), WebSite()
    serve_cases(site, elsewhere)
    yield site
    site.close()
    elsewhere.close()


@pytest.fixture(scope="module")
def written(shop, tmp_path_factory):
    return Written(repair_sitemap(f"{shop.url}/sitemap.xml", tmp_path_factory.mktemp("out"), force=True, **OPTIONS))


def test_each_page_that_stays_is_listed_once(shop, written):
    paths = {*KEPT, *REPLACED.values(), "/en", "/de-neu", "/gr%C3%BCn"}

    assert sorted(written.locs) == sorted(shop.url + path for path in paths)


def test_a_url_that_is_encoded_twice_is_mended_though_it_answers_404(shop, written):
    row = written.changes[f"{shop.url}/gr%25C3%25BCn"]

    assert (row["action"], row["reason"]) == ("mended", "The address was encoded twice.")


@pytest.mark.parametrize("path", KEPT)
def test_a_url_is_kept_unless_its_answer_settles_that_it_should_go(shop, written, path):
    assert shop.url + path not in written.changes


@pytest.mark.parametrize(("path", "reason"), DROPPED.items())
def test_a_url_that_is_unfit_or_leads_to_one_is_dropped(shop, written, path, reason):
    row = written.changes[shop.url + path]

    assert (row["action"], row["new_url"], row["reason"][-len(reason) :]) == ("dropped", "", reason)


@pytest.mark.parametrize(("path", "target"), REPLACED.items())
def test_redirects_and_canonicals_are_followed_to_their_end(shop, written, path, target):
    row = written.changes[shop.url + path]

    assert (row["action"], row["new_url"]) == ("replaced", shop.url + target)


def test_extensions_follow_their_page_but_not_to_the_home_page(shop, written):
    images = {path: written.texts(shop.url + path, ".//image:loc") for path in ("/sound", "/new", "/")}

    assert images == {
        "/sound": [f"{shop.url}/sound.jpg", f"{shop.url}/twin.jpg"],
        "/new": [f"{shop.url}/old.jpg"],
        "/": [],
    }
    assert written.texts(f"{shop.url}/new", ".//news:title") == ["News"]
    assert "images do not belong to the home page" in written.changes[f"{shop.url}/to-home"]["reason"]


@pytest.mark.parametrize("path", ["/en", "/de-neu"])
def test_alternates_follow_their_pages(shop, written, path):
    assert written.alternates(shop.url + path) == {"en": f"{shop.url}/en", "de": f"{shop.url}/de-neu"}


def test_the_repaired_site_needs_no_second_repair(shop, written, tmp_path):
    shop.document("/repaired.xml", written.bytes["sitemap.xml"])

    again = Written(repair_sitemap(f"{shop.url}/repaired.xml", tmp_path, **OPTIONS))

    assert (again.rows, again.bytes) == ([], written.bytes)
