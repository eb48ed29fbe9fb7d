"""The links of a page."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from sitemap_ingest.parse.addresses import host_of, identity_key, origin_of, resolve
from sitemap_ingest.parse.html.document import HtmlDocument, attribute, parse_html

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_MAX_HREF_LENGTH = 8192
_REFRESH = re.compile(r"""[\d.]+[\s;,]+(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_IGNORES_BASE_PATH = re.compile(r"/|https?://")


class LinkTarget(NamedTuple):
    """Where a link leads."""

    url: str
    url_key: str
    host: str


def hrefs_in(node: LexborNode) -> list[str]:
    """Return the distinct `href` values of the links below an element, in order."""
    return list(dict.fromkeys([link.attrs.get("href") or "" for link in node.css("a[href], area[href]")]))


def all_hrefs(document: HtmlDocument) -> list[str]:
    """Return the target of every link that a crawler can follow, also in frames, <noscript> and a meta refresh."""
    tree = document.tree
    hrefs = hrefs_in(tree.root) if tree.root else []
    hrefs += [frame.attrs.get("src") or "" for frame in tree.tags("frame")]
    refreshes = (meta for meta in tree.tags("meta") if attribute(meta, "http-equiv").lower() == "refresh")
    hrefs += [found[1] for meta in refreshes if (found := _REFRESH.match(attribute(meta, "content")))]
    fallback = "".join(noscript.text() for noscript in tree.tags("noscript"))
    if "href" in fallback.lower() and (root := parse_html(fallback.encode(), document.base, "utf-8").tree.root):
        hrefs += hrefs_in(root)
    return hrefs


def targets_of(hrefs: Iterable[str], base: str) -> dict[str, LinkTarget]:
    """Return the distinct http(s) targets by identity key, in order. A jump within the page is no link."""
    # Menus repeat on every page, so resolving them against the site's root lets the cache answer.
    root = origin_of(base) + "/"
    targets: dict[str, LinkTarget] = {}
    for href in hrefs:
        address = href.partition("#")[0].strip()
        if 0 < len(address) <= _MAX_HREF_LENGTH and (
            target := _target(root if _IGNORES_BASE_PATH.match(address) else base, address)
        ):
            targets.setdefault(target.url_key, target)
    return targets


@lru_cache(maxsize=16_384)
def _target(base: str, href: str) -> LinkTarget | None:
    url = resolve(base, href)
    key = url and identity_key(url)
    if not (url and key):
        return None
    # A key holds no password.
    return LinkTarget(key if "@" in url else url, key, _host(origin_of(key)))


@lru_cache(maxsize=1024)
def _host(origin: str) -> str:
    return host_of(origin) or ""
