"""Loopback sites with planted faults."""

import threading
from datetime import UTC, datetime, timedelta

from tests.rules.file_cases import link, rss
from tests.support.walls import by_cookie, with_cookie
from tests.support.web import NOINDEX, Response, moved
from tests.support.xml import url, urlset

CRAWL = {"follow_links": True}
NO_PAGES = {"max_pages": 0}
LATER = "2025-06-01T00:00:00Z"

SCENES = {}


def scene(build):
    """Register a function of (site, audit). It calls `audit(**settings)` once or more, and the last call is judged."""
    SCENES[build.__name__] = build
    return build


def hang(request, handler):
    threading.Event().wait(1.5)


def refused(site):
    """The same server under a name that is not among the allowed hosts."""
    return f"http://localhost:{site.port}/"


def anchors(*paths):
    return "".join(f'<a href="{path}">more</a>' for path in paths)


def small_site(site, paths=("/",), rules="User-agent: *\nAllow: /"):
    site.robots(rules)
    site.sitemap("/sitemap.xml", paths)
    for path in paths:
        site.page(path)


@scene
def files(site, audit):
    def ago(*hours):
        times = (datetime.now(UTC) - timedelta(hours=hour) for hour in hours)
        return {f"/{hours}/{number}": time.isoformat() for number, time in enumerate(times)}

    def alternates(path, *targets):
        return url(site.url + path, more="".join(link("en", site.url + target) for target in targets))

    site.sitemap("/good.xml", ["/shared", "/in-feed"])
    site.sitemap("/second.xml", ["/shared"])
    site.document("/feed.xml", rss(page=f"{site.url}/in-feed"))
    site.document("/odd-feed.xml", '<feed xmlns="urn:other"/>')
    site.routes["/slow.xml"] = hang
    site.document("/huge.xml", urlset(url(f"{site.url}/huge")).ljust(20_001))
    site.document("/large.xml", urlset(url(f"{site.url}/large")).ljust(20_000))
    site.routes["/old.xml"] = moved("/new.xml")
    site.sitemap("/new.xml", ["/new"])
    site.sitemap("/latin.xml", ["/latin"]).content_type = "text/xml; charset=ISO-8859-1"
    site.sitemap("/utf8.xml", ["/utf8"]).content_type = "text/xml; charset=UTF8"
    site.sitemap("/fresh.xml", ago(23, -23))
    site.sitemap("/aged.xml", ago(1, 25))
    site.sitemap("/blog/posts.xml", ["/blog/inside", "/blog-outside"])
    site.document("/en.xml", urlset(alternates("/en/a", "/de/a", "/fr/a"), alternates("/en/b", "/de/b")))
    site.document("/de.xml", urlset(alternates("/de/a", "/en/a"), alternates("/de/b")))
    site.index("/blog/index.xml", ["/sitemap.xml", "/good.xml", "/blog/posts.xml", "/blog/level-2.xml"])
    site.index("/blog/level-2.xml", ["/blog/level-3.xml"])
    site.index("/sitemap.xml", ["/blog/index.xml", *site.routes, "/gone.xml"])
    site.robots(sitemaps=())
    audit(pages=NO_PAGES, ruleset="google", limits={"timeout": 1, "max_bytes": 20_000, "max_depth": 2})


@scene
def gated(site, audit):
    small_site(site, ["/gated", "/greeting"])
    site.routes["/gated"] = by_cookie(site.routes["/gated"], with_cookie("/gated"))
    site.routes["/greeting"].headers = {"Set-Cookie": "seen=1"}
    audit()


@scene
def pictured(site, audit):
    paths = ["/lost", "/kept"]
    small_site(site, paths)
    image = "<image:image><image:loc>{}.png</image:loc></image:image>"
    site.document("/sitemap.xml", urlset(*(url(site.url + path, more=image.format(site.url + path)) for path in paths)))
    site.routes["/kept.png"] = Response(b"PNG", content_type="image/png")
    audit()


def three_children(site, audit, **limits):
    site.robots()
    site.index("/sitemap.xml", ["/a.xml", "/b.xml", "/a.xml", "/c.xml"])
    for name in "abc":
        site.sitemap(f"/{name}.xml", [f"/{name}/1", f"/{name}/2"])
    audit(pages=NO_PAGES, limits=limits)


@scene
def at_the_caps(site, audit):
    three_children(site, audit, max_children=3, max_total_sitemaps=3, max_total_urls=6)


@scene
def too_many_children(site, audit):
    three_children(site, audit, max_children=2)


@scene
def too_many_sitemaps(site, audit):
    three_children(site, audit, max_total_sitemaps=2)


@scene
def too_many_urls(site, audit):
    three_children(site, audit, max_total_urls=5)


@scene
def too_many_declared(site, audit):
    site.robots(sitemaps=["/a.xml", "/b.xml"])
    for name in "ab":
        site.sitemap(f"/{name}.xml", [f"/{name}/1", f"/{name}/2"])
    audit(pages=NO_PAGES, limits={"max_total_urls": 2})


@scene
def badly_paged(site, audit):
    site.robots()
    index = site.index("/sitemap.xml", ["/1.xml", "/2.xml"])
    index.body = index.body.replace("1.xml</loc>", "1.xml</loc><lastmod>2025-01-01</lastmod>")
    for path in ("/1.xml", "/2.xml"):
        site.sitemap(path, ["/a", "/b"])
    audit(pages=NO_PAGES)


@scene
def aliased(site, audit):
    site.robots(sitemaps=["/new.xml", "/old.xml"])
    site.sitemap("/new.xml", {"/a": "soon", "/b": None})
    site.routes |= {"/old.xml": moved("/new.xml"), "/sitemap.xml": moved("/new.xml")}
    audit(pages=NO_PAGES)


@scene
def bare(site, audit):
    site.page("/")
    audit()


@scene
def down(site, audit):
    site.otherwise = Response("Down", 503)
    audit()


@scene
def answers(site, audit):
    def alternate(hreflang, href):
        return f'<link rel="alternate" hreflang="{hreflang}" href="{href}">'

    site.page("/", head='<link rel="sitemap" href="/sitemap.xml">')
    site.page("/good")
    site.page("/good-too", canonical=f"{site.url.upper()}/good-too#top")
    site.page("/copy", canonical="/good")
    site.page("/copy-of-nothing", canonical="/nothing")
    site.page("/sold-out", "<main><h1>Produkt nicht gefunden</h1></main>")
    site.page("/about-errors", "<main><h1>404 Not Found</h1>" + "<p>A server says so if it has no such page.</p>" * 20)
    site.page("/plain", canonical=None)
    site.page("/stray", '<link rel="canonical" href="/stray">', canonical=None)
    site.page("/two-canonicals", head='<link rel="canonical" href="/good">')
    site.page("/scripted", head='<script src="/private"></script>')
    site.page("/noindex", head=NOINDEX)
    site.page("/googlebot", head='<meta name="googlebot" content="noindex">')
    site.page("/bingbot", head='<meta name="bingbot" content="noindex">')
    site.page("/header").headers = [("X-Robots-Tag", "nofollow"), ("X-Robots-Tag", "NONE")]
    site.page("/bing-header").headers = {"X-Robots-Tag": "bingbot: noindex"}
    site.page("/disagrees", head=alternate("de", "/elsewhere"))
    site.page("/agrees", head=alternate("DE", "/de"))
    site.page("/deep/er/relative", head=alternate("de", "/deep/de"))
    site.routes |= {
        "/terms.pdf": Response(b"%PDF-1.4", content_type="application/pdf"),
        "/moved": moved("/good"),
        "/moved-to-nothing": moved("/nothing"),
        "/moved-away": moved("/skip/this"),
        "/loop": moved("/loop-back"),
        "/loop-back": moved("/loop"),
        "/broken": lambda request, handler: None,
        "/limited": Response("Slow down", 429),
        "/challenged": Response("Wait", 403, headers={"cf-mitigated": "challenge"}),
        "/forbidden": Response("No", 403),
    }
    more = {"/disagrees": link("de", f"{site.url}/de"), "/agrees": link("de", f"{site.url}/de")}
    more["/deep/er/relative"] = link("de", "../de")
    entries = [url(site.url + path, more=more.get(path, "")) for path in [*site.routes, "/private", "/private-not"]]
    site.document("/sitemap.xml", urlset(*entries, url(refused(site))))
    site.page("/de")
    site.robots("User-agent: *\nDisallow: /private$")
    audit(pages={"exclude": [f"{site.url}/skip/"]})


@scene
def long_chain(site, audit):
    small_site(site, ["/0"])
    site.routes |= {f"/{hop}": moved(f"/{hop + 1}") for hop in range(7)}
    audit()


@scene
def guarded(site, audit):
    small_site(site, ["/", "/inward"])
    site.routes["/inward"] = moved(refused(site))
    audit(hosts=["localhost"])


def linked_site(site):
    image = f"<image:image><image:loc>{site.url}/tea.jpg</image:loc></image:image>"
    video = (
        f"<video:video><video:thumbnail_loc>{site.url}/tea.jpg</video:thumbnail_loc><video:title>Tea</video:title>"
        f"<video:description>Tea</video:description><video:content_loc>{site.url}/tea.mp4</video:content_loc>"
        "</video:video>"
    )
    paths = ["/", "/orphan", "/behind-redirect", "/bare-media", "/hidden-orphan"]
    site.robots()
    site.document(
        "/sitemap.xml", urlset(*(url(site.url + path) for path in paths), url(f"{site.url}/media", more=image + video))
    )
    site.page("/", anchors("/moved", "/media", "/bare-media", "/forgotten", "/hidden", "/copy", "/terms.pdf"))
    site.page("/orphan", anchors("/orphan#top"))
    site.page("/behind-redirect")
    site.page("/forgotten")
    site.page("/copy", canonical="/")
    for path in ("/hidden", "/hidden-orphan"):
        site.page(path, head=NOINDEX)
    for path in ("/media", "/bare-media"):
        site.page(path, '<img src="/tea.jpg"><video src="/tea.mp4"></video>')
    site.routes["/moved"] = moved("/behind-redirect")
    site.routes["/terms.pdf"] = Response(b"%PDF-1.4", content_type="application/pdf")


@scene
def crawled(site, audit):
    linked_site(site)
    audit(pages=CRAWL)


@scene
def crawled_in_an_outage(site, audit):
    linked_site(site)
    site.routes["/copy"] = Response("Down", 503)
    audit(pages=CRAWL)


@scene
def crawled_with_a_cut_page(site, audit):
    linked_site(site)
    site.page("/media", "words " * 2000)
    audit(pages=CRAWL | {"max_body_bytes": 5000})


@scene
def crawled_with_cut_pages(site, audit):
    linked_site(site)
    for path in ("/media", "/forgotten"):
        site.page(path, "words " * 2000)
    audit(pages=CRAWL | {"max_body_bytes": 5000})


@scene
def staging(site, audit):
    small_site(site, ["/", "/a", "/b"], "User-agent: *\nDisallow: /")
    audit()


@scene
def coming_soon(site, audit):
    paths = ["/", "/a", "/b", "/c", "/d"]
    small_site(site, paths)
    site.routes |= dict.fromkeys(paths, Response("<title>Coming soon</title><h1>Coming soon</h1>"))
    audit()


@scene
def crawled_to_a_cap(site, audit):
    linked_site(site)
    audit(pages=CRAWL | {"max_pages": 9})


@scene
def linked_by_other_spellings(site, audit):
    small_site(site, ["/", "/named/", "/plain/", "/tracked", "/list"])
    site.page("/", anchors("/named/copy", "/plain/index.html", "/tracked?utm_source=home", "/list?q=a"))
    site.page("/named/copy", canonical="/named/")
    for path in ("/plain/index.html", "/tracked?utm_source=home"):
        site.page(path, canonical=None)
    site.page("/list?q=a", "<p>Other words.</p>", canonical=None)
    audit(pages=CRAWL)


@scene
def in_a_folder(site, audit):
    site.sitemap("/docs/sitemap.xml", ["/docs/"])
    site.page("/docs/", anchors("/docs/forgotten", "/shop"))
    site.page("/docs/forgotten")
    site.page("/shop")
    audit(url=f"{site.url}/docs/", pages=CRAWL)


@scene
def partly_included(site, audit):
    small_site(site, ["/", "/docs/", "/docs/orphan"])
    site.page("/", anchors("/docs/"))
    audit(pages=CRAWL | {"include": ["/docs/"]})


@scene
def built_by_scripts(site, audit):
    site.sitemap("/sitemap.xml", ["/", "/about"])
    site.otherwise = Response('<!doctype html><div id="app"></div><script src="/app.js"></script>')
    audit(pages=CRAWL)


@scene
def home_page_refused(site, audit):
    linked_site(site)
    site.routes["/"] = Response("No", 403)
    audit(pages=CRAWL)


@scene
def half_read(site, audit):
    linked_site(site)
    site.robots(sitemaps=["/sitemap.xml", "/gone.xml"])
    audit(pages=CRAWL)


@scene
def blocked_sitemap(site, audit):
    small_site(site)
    site.index("/index.xml", ["/sitemap.xml"])
    site.routes["/robots.txt"] = Response("User-agent: Googlebot\nDisallow: /*.xml\nSitemap: /index.xml\n")
    audit(pages=NO_PAGES, discovery={"guesses": False})


@scene
def robots_down(site, audit):
    small_site(site)
    audit(pages=NO_PAGES)
    site.routes["/robots.txt"] = Response("Down", 503)
    audit(pages=NO_PAGES)


@scene
def changed(site, audit):
    today = datetime.now(UTC).date().isoformat()
    kept = {"/stale": "2025-05-04", "/same": "2025-05-04", "/twice-a-day": today}
    small_site(site, kept | dict.fromkeys(["/inflated", "/honest", "/dropped", "/dropped-too"], "2025-05-04"))
    audit()
    site.sitemap("/sitemap.xml", kept | {"/inflated": LATER, "/honest": LATER})
    for path in ("/stale", "/honest", "/twice-a-day"):
        site.page(path, "<p>Other words.</p>")
    site.robots("User-agent: *\nDisallow: /cart")
    audit()


@scene
def changed_behind_a_reused_file(site, audit):
    small_site(site)
    site.routes["/sitemap.xml"].has_etag = False
    audit(refetch_after="7d")
    site.sitemap("/sitemap.xml", ["/"], LATER)
    site.page("/", "<p>Other words.</p>")
    audit(refetch_after="7d")


@scene
def changed_and_refetched(site, audit):
    changed_behind_a_reused_file(site, audit)
    audit()


@scene
def hardly_changed(site, audit):
    small_site(site, ["/1", "/2", "/3", "/4", "/5"])
    audit(pages=NO_PAGES)
    small_site(site, ["/1", "/2", "/3", "/4"], "# The same rules.\nUser-agent: *\nAllow: /")
    audit(pages=NO_PAGES)
