"""A small shop to watch."""

from tests.support.web import Response

PAGES = [f"/{folder}/{name}/" for folder in ("teas", "pots", "news") for name in ("red", "green", "black", "white")]


def open_shop(site, pages=PAGES):
    """Serve and list a home page and these pages. Each has its own title, text and canonical."""
    site.robots()
    site.sitemap("/sitemap.xml", ["/", *pages], lastmod=None)
    for path in ("/", *pages):
        write(site, path)
    return site


def write(site, path, **parts):
    site.routes[path] = page(site, path, **parts)


def page(site, path, *, title=None, head="", canonical=None, text="What we know"):
    link = f'<link rel="canonical" href="{site.url}{canonical or path}">'
    return Response(f"<!doctype html><title>{title or path}</title>{link}{head}<body><p>{text} of {path}.")


def cover(site, response):
    """Give one answer to every request, and return the routes that it replaces."""
    routes, site.routes, site.otherwise = site.routes, {}, response
    return routes
