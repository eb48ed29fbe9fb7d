"""An alert as Slack's markup, as plain text and as JSON. Text from a site is quoted, so it cannot act as markup."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any, NamedTuple

from sitemap_ingest.outbound.items import MAX_EXAMPLES, Line, News
from sitemap_ingest.parse.addresses import origin_of
from sitemap_ingest.parse.passwords import without_passwords
from sitemap_ingest.settings.sites import Site

# Slack splits a longer message in two.
MAX_MESSAGE_LENGTH = 4000
MAX_QUOTE_LENGTH = 200
MAX_VALUE_LENGTH = 2000
MAX_ITEMS = 20

# Chat clients turn anything that looks like a domain into a link, even in a code span, so its dots are bracketed.
# Common file extensions are exempt, because they are not top-level domains.
_DOMAIN_DOT = re.compile(
    r"(?<=\w)\.(?!(?:xml|txt|gz|html?|php|aspx?|jsp|pdf|json|rss|atom|yml)\b)(?=[^\W\d_]{2})", re.IGNORECASE
)


class _Markup(NamedTuple):
    """How text is made harmless, and the forms of the heading and the link."""

    escape: Callable[[str], str]
    heading: str
    link: str


_SLACK = _Markup(partial(escape, quote=False), "*Sitemap audit of {}* {}", "<{}|Open the report>")
# Some services read tags and mentions even in plain text, and entities would show in the others.
_PLAIN = _Markup(lambda text: text.replace("<", "‹").replace(">", "›"), "Sitemap audit of {} {}", "The report: {}")


def as_slack(site: Site, news: Sequence[News]) -> dict[str, object]:
    """Return the body of a request to a Slack-compatible webhook."""
    return {"text": _fitted(site, news, _SLACK, MAX_MESSAGE_LENGTH), "unfurl_links": False, "unfurl_media": False}


def as_text(site: Site, news: Sequence[News], max_length: int) -> str:
    """Return a message without markup, for a service that takes so many characters."""
    return _fitted(site, news, _PLAIN, min(max_length, MAX_MESSAGE_LENGTH))


def subject(site: Site, news: Sequence[News]) -> str:
    """Return one line that names the site and the first item. It holds no text from the site."""
    more = f" And {len(news) - 1:,} more." if news[1:] else ""
    return _one_line(f"{site.name}: {news[0].headline}{more}")


def as_json(site: Site, audit_id: str | None, news: Sequence[News]) -> dict[str, object]:
    """Return the body of a request to a program."""
    return {"site_id": site.name, "audit_id": audit_id, "events": [event(site, item) for item in news]}


def event(site: Site, item: News) -> dict[str, Any]:
    """Return an item as an event. Its values are not escaped, but hold no secret."""
    sentence = item.headline if item.pattern else f"{item.headline} {item.detail}".strip()
    return {
        "kind": item.kind,
        "cause_id": item.cause_id,
        "code": item.code,
        "severity": item.severity,
        "title": _masked(site, item.title or sentence),
        "pattern": item.pattern and _masked(site, item.pattern),
        "url_count": item.url_count,
        "examples": [_masked(site, example) for example in item.examples],
    }


def _fitted(site: Site, news: Sequence[News], markup: _Markup, max_length: int) -> str:
    """If the text is too long, drop the examples, and then the last items."""
    shown = min(len(news), MAX_ITEMS)
    text = _text(site, news, shown, markup, with_examples=True)
    while len(text) > max_length and shown:
        text = _text(site, news, shown, markup, with_examples=False)
        shown -= 1
    return text[: max(max_length, MAX_QUOTE_LENGTH)]


def _text(site: Site, news: Sequence[News], shown: int, markup: _Markup, *, with_examples: bool) -> str:
    def written(line: Line) -> str:
        return f"{markup.escape(line.sentence)} {_quote(site, line.quote, markup)}".rstrip()

    # Leave out the URL's query, which may hold a token.
    lines = [markup.heading.format(site.name, markup.escape(site.url.partition("?")[0][:MAX_QUOTE_LENGTH]))]
    for item in news[:shown]:
        lines.append(f"• {written(Line(item.headline, item.detail))}")
        if with_examples and (examples := [_quote(site, each, markup) for each in item.examples[:MAX_EXAMPLES]]):
            more = item.url_count - len(examples)
            lines.append(f"    {', '.join(examples)}" + (f" and {more:,} more" if more > 0 else ""))
        lines += [f"    {written(effect)}" for effect in item.effects]
    if len(news) > shown:
        lines.append(f"• And {len(news) - shown:,} more, which the report shows.")
    if site.report_url:
        lines.append(markup.link.format(markup.escape(site.report_url).replace("|", "%7C")))
    return "\n".join(lines)


def _quote(site: Site, text: str, markup: _Markup) -> str:
    """Return a code span of bounded length that holds no link, mention, markup or secret."""
    origin = origin_of(site.url)
    text = "/" if text == origin else _one_line(_masked(site, text).replace(f"{origin}/", "/"))
    text = _DOMAIN_DOT.sub("[.]", text).replace("://", "[:]//").replace("@", "[@]").replace("`", "'")
    text = markup.escape(text)
    if len(text) > MAX_QUOTE_LENGTH:
        text = re.sub(r"&\w*$", "", text[:MAX_QUOTE_LENGTH]) + "…"
    return f"`{text}`" if text else ""


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _masked(site: Site, text: str) -> str:
    """Return valid text of bounded length, without secrets."""
    indexnow, bing = site.submit.indexnow, site.submit.bing
    keys = [indexnow and indexnow.key_location, indexnow and indexnow.key, bing and bing.api_key]
    for secret in [alert.url for alert in site.alerts] + [key for key in keys if isinstance(key, str) and key]:
        text = text.replace(secret, "[secret]")
    return without_passwords(text)[:MAX_VALUE_LENGTH].encode(errors="ignore").decode()
