"""The text of an alert, in Slack's markup. Whatever a site may have written is quoted, so that it stays text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from sitemap_ingest.parse.addresses import origin_of
from sitemap_ingest.settings.sites import Site

# Slack splits a longer message in two.
MAX_MESSAGE_LENGTH = 4000
MAX_QUOTE_LENGTH = 200

# Chat clients link whatever looks like a domain, even in a code span. These endings are no top-level domains.
_DOMAIN_DOT = re.compile(
    r"(?<=\w)\.(?!(?:xml|txt|gz|html?|php|aspx?|jsp|pdf|json|rss|atom|yml)\b)(?=[^\W\d_]{2})", re.IGNORECASE
)


@dataclass(frozen=True)
class News:
    """One thing to tell. Only `headline` is our own text."""

    headline: str
    detail: str = ""
    examples: Sequence[str] = ()
    subject_count: int = 0


def compose(site: Site, news: Sequence[News]) -> dict[str, object]:
    """Return the body of one webhook request. Examples give way when the message would be too long."""
    text = _text(site, news, with_examples=True)
    if len(text) > MAX_MESSAGE_LENGTH:
        text = _text(site, news, with_examples=False)
    return {"text": text, "unfurl_links": False, "unfurl_media": False}


def _text(site: Site, news: Sequence[News], *, with_examples: bool) -> str:
    # A query may hold a token.
    address = escape(site.url.partition("?")[0][:MAX_QUOTE_LENGTH], quote=False)
    lines = [f"*Sitemap audit of {site.name}* {address}"]
    for item in news:
        lines.append(f"• {item.headline} {_quote(site, item.detail)}".rstrip())
        if item.examples and with_examples:
            more = item.subject_count - len(item.examples)
            examples = ", ".join(_quote(site, example) for example in item.examples)
            lines.append(f"    {examples} and {more:,} more" if more > 0 else f"    {examples}")
    return "\n".join(lines)


def _quote(site: Site, text: str) -> str:
    """Return a code span of bounded length that holds no link, mention, markup or secret."""
    for secret in _secrets(site):
        text = text.replace(secret, "[secret]")
    text = text[: 10 * MAX_QUOTE_LENGTH].replace(f"{origin_of(site.url)}/", "/")
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    text = _DOMAIN_DOT.sub("[.]", text).replace("://", "[:]//").replace("@", "[@]").replace("`", "'")
    text = escape(text, quote=False)
    if len(text) > MAX_QUOTE_LENGTH:
        text = re.sub(r"&\w*$", "", text[:MAX_QUOTE_LENGTH]) + "…"
    return f"`{text}`" if text else ""


def _secrets(site: Site) -> list[str]:
    indexnow, bing = site.submit.indexnow, site.submit.bing
    keys = [indexnow and indexnow.key_location, indexnow and indexnow.key, bing and bing.api_key]
    return [alert.webhook for alert in site.alerts] + [key for key in keys if isinstance(key, str) and key]
