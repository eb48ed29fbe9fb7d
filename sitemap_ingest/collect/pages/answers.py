"""What is kept of a page's response after its body has been parsed."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from sitemap_ingest.collect.pages.reader import PageReader
from sitemap_ingest.net.cookieless import Cookieless
from sitemap_ingest.net.origins import OriginMap
from sitemap_ingest.net.reply import Reply
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.parse.html.content import Content
from sitemap_ingest.parse.html.document import is_html
from sitemap_ingest.parse.html.page import ParsedPage, RawPage
from sitemap_ingest.parse.html.signals import Signals

# The text of a rendered page differs from that of its source, so the two kinds of hash are never compared.
RENDERED = "rendered:"
_MISSING = (404, 410)


class Summary(NamedTuple):
    """The facts by which pages are compared with each other. The fields are columns of `pages`."""

    title: str | None = None
    head_title: str | None = None
    text_length: int | None = None
    has_heading: bool | None = None
    has_scripts: bool | None = None
    awaits_scripts: bool | None = None
    generators: list[str] | None = None
    body_classes: list[str] | None = None
    description: str | None = None
    is_rendered: bool | None = None
    words_hash: str | None = None
    final_content_hash: str | None = None
    edit_sums: list[int] | None = None


@dataclass(slots=True)
class PageAnswer:
    """The answer of one address. `content` is set to None once it has been recorded, to free its memory."""

    url: str
    checked_at: datetime
    status: int | None = None
    location: str | None = None
    refresh_delay: int | None = None  # set if `location` comes from a refresh
    sets_cookie: bool = False
    cookieless: Cookieless | None = None  # set if it was given after a cookie had been returned
    response_ms: int | None = None
    error_class: str | None = None
    error: str | None = None
    content_type: str | None = None
    is_html: bool = False
    is_cut: bool = False
    has_failed_to_render: bool = False
    signals: Signals = field(default_factory=Signals)
    summary: Summary = field(default_factory=Summary)
    gist_hash: str | None = None  # set if it is a whole HTML page
    content: Content | None = None


def read_answer(
    reply: Reply, reader: PageReader, origin_map: OriginMap, *, reads_error_page: bool = False
) -> PageAnswer:
    """Read a response. The body of a redirect or an error is skipped, except that of a 404 with `reads_error_page`."""
    answer = PageAnswer(
        url=reply.url,
        checked_at=reply.started_at,
        status=reply.status,
        location=reply.location,
        sets_cookie="set-cookie" in reply.headers,
        response_ms=round(reply.elapsed * 1000) if reply.status and reply.elapsed else None,
        error_class=reply.error_class,
        error=reply.error,
        content_type=reply.content_type,
    )
    is_error_page = reads_error_page and reply.error_class == "http_status" and reply.status in _MISSING
    if (reply.error_class and not is_error_page) or reply.location:
        return answer
    has_html = reply.status != 304 and is_html(answer.content_type, reply.body)
    page = reader.read(
        RawPage(
            url=reply.url,
            html=reply.body if has_html else None,
            charset=reply.charset,
            is_cut=reply.is_cut,
            link_headers=reply.headers.getlist("link"),
            robots_headers=reply.headers.getlist("x-robots-tag"),
            refresh_headers=reply.headers.getlist("refresh"),
        )
    )
    if page.refresh and not is_error_page:
        location = origin_map.rewrite(page.refresh.url)
        if identity_key(location) != identity_key(reply.url):
            answer.location, answer.refresh_delay = location, page.refresh.delay
            return answer
    for link in (*page.signals.canonicals, *page.signals.alternates):
        for name in ("url", "url_key"):
            link[name] = link[name] and origin_map.rewrite(str(link[name]))
    answer.is_html = has_html
    answer.signals, answer.content, answer.summary = page.signals, page.content, _summary(page)
    answer.is_cut, answer.has_failed_to_render = page.is_cut, page.has_failed_to_render
    if page.content and not (page.is_cut or page.has_failed_to_render):
        answer.gist_hash = page.content.gist_hash
    return answer


def _summary(page: ParsedPage) -> Summary:
    content = page.content
    if content is None:
        return Summary()
    summary = Summary(
        content.title,
        content.head_title,
        content.text_length,
        content.has_heading,
        content.has_scripts,
        content.awaits_scripts,
        content.generators,
        content.body_classes,
        content.description,
        None if page.is_cut or page.has_failed_to_render else page.is_rendered,
    )
    # A hash would hide changes if the text is incomplete, or if the page is an empty shell that its scripts fill.
    if page.is_cut or page.has_failed_to_render or not content.text_length:
        return summary
    prefix = RENDERED if page.is_rendered else ""
    words_hash = content.words_hash and prefix + content.words_hash
    text_hash = prefix + content.text_hash
    return summary._replace(words_hash=words_hash, final_content_hash=text_hash, edit_sums=content.edit_sums)
