"""Read the body of an HTML page: its signals and its content. Arguments and results can be pickled."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sitemap_ingest.parse.html.content import Content, read_content
from sitemap_ingest.parse.html.document import parse_html
from sitemap_ingest.parse.html.refresh import Refresh, read_refresh
from sitemap_ingest.parse.html.signals import Signals, read_signals

# Raise this when the same bytes give other facts, so that every page is downloaded and parsed again.
PAGE_PARSER_VERSION = 1

# Takes a page's address and markup, and returns the markup that its scripts build, or None if that failed.
Render = Callable[[str, str], str | None]


class RawPage(NamedTuple):
    """A page as it was served."""

    url: str
    html: bytes
    charset: str | None = None
    is_cut: bool = False


class ContentOptions(NamedTuple):
    """The options of `read_content`."""

    keep_text: bool = False
    hash_words: bool = True
    ignore_selectors: Sequence[str] = ()


class ParsedPage(NamedTuple):
    """What was read of a page.

    Attributes:
        is_cut: Whether a limit kept part of the page from being read.
        digest: A hash of the signals and the content. Like `words_hash`, it is made only for later audits.
    """

    signals: Signals
    content: Content | None = None
    is_cut: bool = False
    is_rendered: bool = False
    has_failed_to_render: bool = False
    refresh: Refresh | None = None
    digest: str | None = None


def read_page(page: RawPage, options: ContentOptions | None, render: Render | None = None) -> ParsedPage:
    """Read the signals from the page as served, and the content from the page as rendered, if `render` is given.

    Without `options`, only the signals are read.
    """
    document = parse_html(page.html, page.url, page.charset)
    refresh, signals = read_refresh(document), read_signals(document)
    is_cut = page.is_cut or document.is_cut
    if options is None:
        return ParsedPage(signals, is_cut=is_cut, refresh=refresh)
    is_rendered = has_failed_to_render = False
    if render and not is_cut:
        markup = render(page.url, document.text)
        rendered = parse_html(markup.encode(errors="replace"), page.url, "utf-8") if markup else None
        if rendered and not rendered.is_cut:
            document, is_rendered = rendered, True
        else:
            has_failed_to_render = True
    content = read_content(document, **options._asdict())
    digest = hashlib.sha256(repr((signals, content)).encode()).hexdigest()[:16] if options.hash_words else None
    return ParsedPage(signals, content, is_cut or content.is_cut, is_rendered, has_failed_to_render, refresh, digest)
