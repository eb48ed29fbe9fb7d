"""Parse only the head of a page, where that gives the same result. The body is nearly all of the work."""

from __future__ import annotations

import re

from sitemap_ingest.collect.pages.reader import PageReader
from sitemap_ingest.parse.html.page import ContentOptions, ParsedPage, RawPage, read_page

_END_OF_TITLE = re.compile(rb"</title\b", re.IGNORECASE)
_START_OF_BODY = re.compile(rb"<body\b", re.IGNORECASE)
# A robots tag or a refresh counts in the body too, and the `<body` that was found may stand in a script of the head.
_SIGNAL = re.compile(
    rb"<(?:meta\s[^<]*?\b(?:name|http-equiv)\s*=|base\s|link\s[^<]*?canonical|/head\s*>)", re.IGNORECASE
)


class HeadReader(PageReader):
    """Reads a page's signals and title."""

    def read(self, page: RawPage) -> ParsedPage:
        return read_page(page._replace(html=_head(page.html)), ContentOptions(hash_words=False))


def _head(html: bytes) -> bytes:
    title = _END_OF_TITLE.search(html)
    body = title and _START_OF_BODY.search(html, title.end())
    return html[: body.start()] if body and not _SIGNAL.search(html, body.end()) else html
