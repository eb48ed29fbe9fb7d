"""Turn the demo shop into what a web server sends: pages, pictures, sitemaps and robots.txt."""

from __future__ import annotations

import gzip
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from html import escape

from sitemap_cli.demo.shop import NAME, Page, Shop

_SITEMAP_PATHS = {
    "pages": "/sitemap-pages.xml",
    "products": "/sitemap-products.xml",
    "blog": "/sitemap-blog.xml.gz",
    "docs": "/sitemap-docs.xml",
}
_NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
_EXTENSIONS = 'xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" xmlns:xhtml="http://www.w3.org/1999/xhtml"'
_PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="3" fill="#853"/></svg>'


@dataclass(frozen=True)
class Response:
    """One answer of the server."""

    body: bytes
    content_type: str = "text/html; charset=utf-8"
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


NOT_FOUND = Response(b"<!doctype html><title>Not found</title><h1>There is no such page</h1>", status=404)


def publish(shop: Shop, origin: str, today: datetime) -> dict[str, Response]:
    """Return the answer at each path."""
    documents = {path: _page(shop, path, origin) for path in shop.pages}
    documents |= {page.image: Response(_PICTURE, "image/svg+xml") for page in shop.pages.values() if page.image}
    for name, address in _SITEMAP_PATHS.items():
        entries = [_entry(path, page, origin, today) for path, page in shop.pages.items() if page.sitemap == name]
        body = _xml(f"<urlset {_NAMESPACE} {_EXTENSIONS}>", *entries, "</urlset>")
        if address.endswith(".gz"):
            documents[address] = Response(gzip.compress(body, mtime=0), "application/gzip")
        else:
            documents[address] = Response(body, "application/xml")
    children = [f"  <sitemap><loc>{origin}{address}</loc></sitemap>" for address in _SITEMAP_PATHS.values()]
    index = _xml(f"<sitemapindex {_NAMESPACE}>", *children, "</sitemapindex>")
    return documents | {"/sitemap.xml": Response(index, "application/xml"), "/robots.txt": _robots(shop, origin)}


def _xml(*lines: str) -> bytes:
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, ""]).encode()


def _robots(shop: Shop, origin: str) -> Response:
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in shop.disallowed)]
    if shop.declares_sitemap:
        lines.append(f"Sitemap: {origin}/sitemap.xml")
    return Response("\n".join([*lines, ""]).encode(), "text/plain")


def _entry(path: str, page: Page, origin: str, today: datetime) -> str:
    tags = [f"<loc>{origin}{path}</loc>"]
    if page.age is not None:
        tags.append(f"<lastmod>{page.lastmod or (today - timedelta(days=page.age)).isoformat()}</lastmod>")
    if page.priority:
        tags.append(f"<priority>{page.priority}</priority>")
    if page.image and page.lists_image:
        tags.append(f"<image:image><image:loc>{origin}{page.image}</image:loc></image:image>")
    for language, target in (page.alternates or {}).items():
        tags.append(f'<xhtml:link rel="alternate" hreflang="{language}" href="{origin}{target}"/>')
    return "\n".join(["  <url>", *(f"    {tag}" for tag in tags), "  </url>"])


def _page(shop: Shop, path: str, origin: str) -> Response:
    page = shop.pages[path]
    if page.status != 200:
        return Response(
            NOT_FOUND.body, status=page.status, headers={"Location": page.location} if page.location else {}
        )
    # Below <main>, so that a new product does not change the text of its category.
    children = "".join(
        f'<li><a href="{address}">{escape(child.title)}</a></li>'
        for address, child in shop.pages.items()
        if child.linked_from == path
    )
    lines = [
        f'<!doctype html><html lang="{page.language}"><head><meta charset="utf-8">',
        f"<title>{escape(page.title)}</title>",
        f'<link rel="canonical" href="{origin}{page.canonical or path}">',
        '<meta name="robots" content="noindex">' if page.is_noindex else "",
        "<style>body { font: 1rem/1.6 system-ui; max-width: 40rem; margin: 2rem auto }</style></head><body>",
        f'<header><nav><a href="/">{NAME}</a> · <a href="/shop/">Shop</a> · <a href="/blog/">Blog</a> · '
        '<a href="/docs/">Docs</a></nav></header>',
        f"<main><h1>{escape(page.title)}</h1><p>{escape(page.text)}</p>",
        f'<img src="{page.image}" alt="{escape(page.title)}" width="240" height="240">' if page.image else "",
        f'<video src="{page.video}" controls preload="none"></video>' if page.video else "",
        f"</main><nav><ul>{children}</ul></nav></body></html>",
    ]
    return Response("\n".join(filter(None, lines)).encode())
