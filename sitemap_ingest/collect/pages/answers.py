"""What is kept of a page's response after its body has been parsed."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, replace
from datetime import datetime

from sitemap_ingest.collect.pages.reader import PageReader
from sitemap_ingest.collect.pages.readings import Copy, Summary, as_facts, from_facts, reading_of
from sitemap_ingest.net.cookieless import Cookieless
from sitemap_ingest.net.origins import OriginMap
from sitemap_ingest.net.reply import Reply
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.parse.html.content import Content
from sitemap_ingest.parse.html.document import is_html
from sitemap_ingest.parse.html.page import ParsedPage, RawPage
from sitemap_ingest.parse.html.refresh import with_header_refresh
from sitemap_ingest.parse.html.signals import Signals, with_header_signals

_MISSING = (404, 410)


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
    content: Content | None = None  # set if it was parsed
    link_numbers: str | None = None  # else those of its copy, until the crawl has followed them
    copy: Copy | None = None  # set if it can stand in for the next download
    is_not_modified: bool = False  # whether it was a 304, so that the status and the body are those of `copy`


def read_answer(
    reply: Reply, reader: PageReader, origin_map: OriginMap, earlier: Copy | None, *, reads_error_page: bool = False
) -> PageAnswer:
    """Read a response. The body of a redirect or an error is skipped, except that of a 404 with `reads_error_page`.

    The `earlier` copy takes the place of the body if the status is 304, or if the bytes are the same.
    """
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

    copy, page = _copy_of(reply, earlier), ParsedPage(Signals())
    if copy.facts is None and reply.status != 304 and is_html(copy.content_type, reply.body):
        page = reader.read(RawPage(reply.url, reply.body, reply.charset, reply.is_cut))
        reading, answer.is_html = reading_of(page), True
        copy.digest, copy.facts = page.digest, page.digest and as_facts(reading)
    else:
        reading, answer.is_html = from_facts(copy.facts), copy.facts is not None
        answer.link_numbers = copy.link_numbers
    if earlier and reply.status == 304:
        answer.status, answer.content_type, answer.is_not_modified = 200, copy.content_type, True

    refresh = with_header_refresh(page.refresh, reply.url, reply.headers.getlist("refresh"))
    if refresh and not is_error_page:
        location = origin_map.rewrite(refresh.url)
        if identity_key(location) != identity_key(reply.url):
            answer.location, answer.refresh_delay, answer.is_html = location, refresh.delay, False
            return answer

    answer.signals, answer.summary, answer.gist_hash = reading
    if copy.link_headers or copy.robots_headers:
        answer.signals = with_header_signals(answer.signals, reply.url, copy.link_headers, copy.robots_headers)
    for link in (*answer.signals.canonicals, *answer.signals.alternates):
        for name in ("url", "url_key"):
            link[name] = link[name] and origin_map.rewrite(str(link[name]))
    answer.content, answer.is_cut, answer.has_failed_to_render = page.content, page.is_cut, page.has_failed_to_render
    # A rendered page depends on its scripts too, and a refresh in the markup is not among the stored facts.
    depends_on_more = page.is_rendered or page.has_failed_to_render or page.refresh
    if answer.status == 200 and not (page.is_cut or depends_on_more):
        answer.copy = copy
    return answer


def _copy_of(reply: Reply, earlier: Copy | None) -> Copy:
    """Return the copy of a response, with the earlier one's reading if that still holds."""
    headers = reply.headers
    link_headers, robots_headers = headers.getlist("link"), headers.getlist("x-robots-tag")
    if earlier and reply.status == 304:
        # Its headers replace the stored ones. Like browsers, keep the type, for which many a 304 has a mere default.
        return replace(
            earlier,
            link_headers=link_headers or earlier.link_headers,
            robots_headers=robots_headers or earlier.robots_headers,
        )
    body_hash = hashlib.sha256(reply.body)
    body_hash.update(repr((reply.status, reply.content_type, reply.is_cut)).encode())
    # A page can change again within the second in which it was sent, and a dynamic one is always of that second.
    last_modified = headers.get("last-modified") if headers.get("last-modified") != headers.get("date") else None
    # What a page answers to a cookie says nothing about the next request, which starts without one.
    etag, last_modified = (None, None) if reply.has_returned_cookie else (headers.get("etag"), last_modified)
    copy = Copy(body_hash.hexdigest()[:16], etag, last_modified, reply.content_type, link_headers, robots_headers)
    if earlier and earlier.body_hash == copy.body_hash:
        copy.digest, copy.facts, copy.link_numbers = earlier.digest, earlier.facts, earlier.link_numbers
    return copy
