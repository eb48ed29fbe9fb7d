"""For each code that needs a built site: files that fire it, and a near miss that does not."""

from typing import NamedTuple

from tests.rules.file_cases import link, locs
from tests.support.xml import index, url, urlset

BASE = "https://example.com"
STAGING = "https://staging.example.com"


class Case(NamedTuple):
    """The files stand beside an index.html."""

    code: str
    fires: dict
    spares: dict
    base_url: str = BASE


def listing(*addresses):
    return {"sitemap.xml": locs(*addresses)}


def staged(count):
    return listing(f"{BASE}/", *(f"{STAGING}/{number}" for number in range(count)))


def indexed(host):
    return {"sitemap.xml": index(f"{host}/pages.xml"), "pages.xml": locs(f"{BASE}/")}


def declaring(*addresses):
    return listing(f"{BASE}/") | {"robots.txt": "".join(f"Sitemap: {address}\n" for address in addresses)}


def translated(*alternates, listed=()):
    home = url(f"{BASE}/docs/", more=link("en", f"{BASE}/docs/") + "".join(alternates))
    return {"sitemap.xml": urlset(home, *map(url, listed))}


SWEDISH = link("sv", f"{BASE}/docs/sv/")
IN_A_FOLDER = {"maps/sitemap.xml": locs(f"{BASE}/")}

FOLDER_CASES = [
    Case("SITEMAP_WRONG_HOST", staged(10), staged(9)),
    Case("SITEMAP_WRONG_HOST", listing("http://example.com/"), listing("HTTPS://Example.com:443")),
    Case("SITEMAP_WRONG_HOST", indexed(STAGING), indexed(BASE)),
    Case("SITEMAP_WRONG_HOST", listing(f"{BASE}/", f"{BASE}/docs-a"), listing(f"{BASE}/docs"), f"{BASE}/docs/"),
    Case("URL_DEVELOPMENT_HOST", listing("http://127.0.0.1/"), listing("http://localhost/"), "http://localhost:4321"),
    Case("PROTOCOL_URL_OUT_OF_SCOPE", IN_A_FOLDER, IN_A_FOLDER | {"robots.txt": f"Sitemap: {BASE}/maps/sitemap.xml"}),
    Case(
        "PROTOCOL_URL_OUT_OF_SCOPE",
        IN_A_FOLDER | {"maps/index.xml": index(f"{BASE}/maps/sitemap.xml")},
        IN_A_FOLDER | {"sitemap.xml": index(f"{BASE}/maps/sitemap.xml")},
    ),
    Case("ROBOTS_SITEMAP_WRONG_HOST", declaring(f"{STAGING}/sitemap.xml"), declaring(f"{STAGING}/shop.xml")),
    Case(
        "ROBOTS_SITEMAP_WRONG_HOST",
        declaring("http://localhost:1313/sitemap.xml"),
        declaring(f"{BASE}/sitemap.xml", "https://blog.example.com/sitemap.xml"),
    ),
    Case("HREFLANG_TARGET_UNLISTED", translated(SWEDISH), translated(SWEDISH, listed=[f"{BASE}/docs/sv/"])),
    Case(
        "HREFLANG_TARGET_UNLISTED",
        translated(SWEDISH),
        translated(link("sv", f"{BASE}/sv/"), link("de", "https://example.de/"), link("x-default", f"{BASE}/docs/x")),
        f"{BASE}/docs/",
    ),
]
