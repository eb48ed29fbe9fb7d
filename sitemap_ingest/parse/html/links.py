"""The links of a page."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from sitemap_ingest.parse.html.document import HtmlDocument, parse_html
from sitemap_ingest.parse.html.resolver import LinkTarget

_LINKS = "a[href], area[href]"
# Search engines treat `ugc` and `sponsored` as they do `nofollow`.
_NOFOLLOW = re.compile(r"(?<![^\s,])(?:nofollow|ugc|sponsored)(?![^\s,])", re.IGNORECASE)
# An address with neither a scheme nor a leading slash leads elsewhere from every folder. It cannot hold a password.
_RELATIVE = re.compile(r"(?![\x00-\x20/\\])[^:/?]*(?:[/?]|$)")


# The `url`, `url_key`, `is_in_content`, `is_nofollow` and `relative_href` of a link, as in `contents`. It is a plain
# tuple, because a named one takes ten times as long to pass between processes.
Link = tuple[str, str, bool, bool, str | None]


class Links(NamedTuple):
    """A page's distinct links, in order.

    Attributes:
        nofollow_keys: The keys of the targets to which only links with `rel="nofollow"` lead.
        relative_hrefs: By key, the `href` of each target to which only links relative to the page's folder lead.
    """

    targets: list[LinkTarget]
    nofollow_keys: frozenset[str]
    relative_hrefs: dict[str, str]

    def rows(self, keys_in_content: Container[str]) -> list[Link]:
        """Return the links as they are stored."""
        nofollow, relative = self.nofollow_keys, self.relative_hrefs
        return [(url, key, key in keys_in_content, key in nofollow, relative.get(key)) for url, key, _ in self.targets]


def read_links(document: HtmlDocument) -> Links:
    """Read every link that a crawler can follow, also in frames and <noscript>."""
    targets: dict[str, LinkTarget] = {}
    followed: set[str] = set()
    relative: dict[str, str] = {}
    for href, rel in _hrefs_and_rels(document):
        if target := document.resolver.target(href):
            key = target.url_key
            if not (rel and _NOFOLLOW.search(rel)):
                followed.add(key)
            if href[0] == "/" or not _RELATIVE.match(address := href.partition("#")[0].strip()):
                relative.pop(key, None)
            elif key not in targets:
                relative[key] = address
            targets.setdefault(key, target)
    return Links(list(targets.values()), frozenset(targets.keys() - followed), relative)


def hrefs_in(node: LexborNode) -> list[str]:
    """Return the distinct `href` values of the links below an element, in order."""
    return list(dict.fromkeys(link.attrs.get("href") or "" for link in node.css(_LINKS)))


def noscript_part(document: HtmlDocument, word: str) -> HtmlDocument | None:
    """Parse what the page's <noscript> elements hold, if it has this word. The page's own tree keeps it as text."""
    markup = "".join(noscript.text(deep=False) for noscript in document.tree.tags("noscript"))
    if word not in markup.lower():
        return None
    part = parse_html(markup.encode(), document.url, "utf-8")
    document.has_unread_part |= part.is_cut
    return part


def _hrefs_and_rels(document: HtmlDocument) -> dict[tuple[str, str | None], None]:
    tree, fallback = document.tree, noscript_part(document, "href")
    links = (link.attrs for part in (document, fallback) if part for link in part.tree.css(_LINKS))
    found = dict.fromkeys((link.get("href") or "", link.get("rel")) for link in links)
    frames = tree.tags("frame") if tree.body is None else []
    return found | dict.fromkeys((frame.attrs.get("src") or "", None) for frame in frames)
