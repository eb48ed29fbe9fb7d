"""Read the redirect that a page makes with `<meta http-equiv="refresh">` or a Refresh header."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sitemap_ingest.parse.html.document import HtmlDocument, attribute
from sitemap_ingest.parse.html.links import noscript_part
from sitemap_ingest.parse.html.resolver import LinkResolver

# As browsers read it: whole seconds, then perhaps a separator and a URL, whose `url=` and quotes are optional.
_REFRESH = re.compile(
    r"""\s*+(?=[\d.])0*+(\d{0,9})[\d.]*+(?:$|(?=[\s;,])\s*+[;,]?\s*+(?:url\s*+=\s*+)?(?:"([^"]*)|'([^']*)|(.*)))""",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
# Enough for "You should have been redirected. If not, click here to continue", without its spaces.
_MAX_STUB_CHARACTERS = 60


class Refresh(NamedTuple):
    """Where a page sends its visitors, and after how many seconds."""

    url: str
    delay: int


def read_refresh(document: HtmlDocument) -> Refresh | None:
    """Return the refresh in a page's markup."""
    fallback = noscript_part(document, "refresh")
    metas = document.metas + (fallback.metas if fallback and _is_stub(document) else [])
    values = (attribute(meta, "content") for meta in metas if attribute(meta, "http-equiv").lower() == "refresh")
    return _first_valid(values, document.resolver, None)


def with_header_refresh(in_markup: Refresh | None, url: str, headers: Sequence[str]) -> Refresh | None:
    """Return the refresh that counts. One in the headers that `url` sent comes before that of its markup."""
    return _first_valid(headers, LinkResolver(url), in_markup) if headers else in_markup


def _first_valid(values: Iterable[str], resolver: LinkResolver, otherwise: Refresh | None) -> Refresh | None:
    """Browsers obey only the first valid refresh. One without a URL is a reload, and gives None."""
    for found in filter(None, map(_REFRESH.match, values)):
        href = (found[2] or found[3] or found[4] or "").strip()
        target = href and resolver.url(href)
        return Refresh(target, int(found[1] or 0)) if target else None
    return otherwise


def _is_stub(document: HtmlDocument) -> bool:
    """Whether a page only forwards. A real page or an app uses `<noscript>` just to turn away old browsers."""
    body, length = document.tree.body, 0
    if body is None or document.tree.css_first("script[src]"):
        return False
    for node in body.traverse(include_text=True):
        if node.is_text_node and node.parent and node.parent.tag not in ("script", "style", "noscript"):
            # A stub often shows the address that it forwards to.
            length += sum(len(word) for word in node.text().split() if "/" not in word)
            if length >= _MAX_STUB_CHARACTERS:
                return False
    return True
