"""What is kept of one response, once its body has been read and let go."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from sitemap_ingest.net.reply import Reply
from sitemap_ingest.parse.html.content import Content, read_content
from sitemap_ingest.parse.html.document import is_html, parse_html
from sitemap_ingest.parse.html.signals import Signals, read_signals
from sitemap_ingest.settings.pages import OneShotPages, PageSettings

# Takes a page's address and markup, and returns the markup that its scripts build, or None if that failed.
Render = Callable[[str, str], str | None]

# The text of a rendered page differs from that of its source, so the two kinds of hash are never compared.
RENDERED = "rendered:"
_MISSING = (404, 410)


class Summary(NamedTuple):
    """What tells one page's content from another's. The fields are columns of `pages`."""

    title: str | None = None
    head_title: str | None = None
    text_length: int | None = None
    has_heading: bool | None = None
    has_scripts: bool | None = None
    words_hash: str | None = None
    final_content_hash: str | None = None


@dataclass(slots=True)
class PageAnswer:
    """The answer of one address. `content` is handed on once, and is None from then on."""

    url: str
    checked_at: datetime
    status: int | None = None
    location: str | None = None
    sets_cookie: bool = False
    error_class: str | None = None
    error: str | None = None
    content_type: str | None = None
    is_html: bool = False
    is_cut: bool = False
    has_failed_to_render: bool = False
    signals: Signals = field(default_factory=Signals)
    content_hash: str | None = None
    summary: Summary = field(default_factory=Summary)
    content: Content | None = None


def read_answer(
    reply: Reply, settings: PageSettings, render: Render | None, *, reads_error_page: bool = False
) -> PageAnswer:
    """Read a response. Its signals always come from the raw page, and its content from the rendered one if any."""
    answer = PageAnswer(
        url=reply.url,
        checked_at=reply.started_at,
        status=reply.status,
        location=reply.location,
        sets_cookie="set-cookie" in reply.headers,
        error_class=reply.error_class,
        error=reply.error,
        content_type=reply.content_type,
    )
    is_error_page = reads_error_page and reply.error_class == "http_status" and reply.status in _MISSING
    if (reply.error_class and not is_error_page) or reply.location:
        return answer
    answer.is_html = reply.status != 304 and is_html(answer.content_type, reply.body)
    document = parse_html(reply.body, reply.url, reply.charset) if answer.is_html else None
    answer.signals = read_signals(
        reply.url,
        document,
        link_headers=reply.headers.getlist("link"),
        robots_headers=reply.headers.getlist("x-robots-tag"),
    )
    if document is None:
        return answer
    answer.is_cut = reply.is_cut or document.is_cut
    if not settings.max_pages:
        return answer
    kind = ""
    if render and not answer.is_cut:
        markup = render(reply.url, document.text)
        rendered = parse_html(markup.encode(errors="replace"), reply.url, "utf-8") if markup else None
        if rendered and not rendered.is_cut:
            document, kind = rendered, RENDERED
        else:
            answer.has_failed_to_render = True
    # The hash of a page's own words is slow to make, and of use only to a later audit.
    content = read_content(
        document,
        keep_text=settings.content,
        ignore_selectors=settings.ignore_selectors,
        hash_words=not isinstance(settings, OneShotPages),
    )
    answer.content = content
    answer.is_cut |= content.is_cut
    words_hash = None
    # The hash of an empty shell stays the same whatever its scripts show.
    if content.has_text and not (answer.is_cut or answer.has_failed_to_render):
        answer.content_hash = kind + content.text_hash
        words_hash = content.words_hash and kind + content.words_hash
    answer.summary = Summary(
        content.title,
        content.head_title,
        content.text_length,
        content.has_heading,
        content.has_scripts,
        words_hash,
        answer.content_hash,
    )
    return answer
