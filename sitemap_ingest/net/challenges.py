"""Recognises the pages with which bot defences ask for proof of a browser. They say nothing of the page behind."""

import contextlib
import re
from html.parser import HTMLParser

from urllib3 import HTTPHeaderDict

from sitemap_ingest.net.reply import REDIRECT_STATUSES

# A vendor, the header that it sets on a challenge, and that header's values.
_HEADER_SIGNS = (
    ("Cloudflare", "cf-mitigated", ("challenge",)),
    ("AWS WAF", "x-amzn-waf-action", ("challenge", "captcha")),
    ("Vercel", "x-vercel-mitigated", ("challenge",)),
    ("SiteGround", "sg-captcha", ("challenge",)),
)
# These vendors also mark the pages that they let through, so their signs count only beside a refusing status.
_REFUSING_STATUSES = (401, 403, 429, 503)
_BODY_SIGNS = (
    ("DataDome", b"captcha-delivery.com"),
    ("HUMAN", b"px-captcha"),
    ("Cloudflare", b"window._cf_chl_opt"),
)
# Proof-of-work walls answer with any status that their owner chooses, by default 200. An article may quote them, so
# these count only as elements of a page: a vendor, a tag, an attribute and a part of its value.
_ELEMENT_SIGNS = (
    ("Anubis", "script", "id", "anubis_challenge"),
    ("Anubis", "script", "id", "anubis_version"),
    ("Anubis", "script", "src", "/.within.website/x/cmd/anubis/"),
    ("go-away", "link", "href", "/go-away/cmd/go-away/assets/"),
)
_QUOTING_TAGS = frozenset({"article", "code", "pre", "template", "textarea", "xmp"})
_WALL_BYTES = 64 * 1024
_STARTS_AS_PAGE = re.compile(rb"(?is)[^<\w]*(?:<!--.{0,2000}?-->\s*)?<(?:!doctype html|html|head|meta|title|script)\b")
# Where a proxy sends the visitors that Anubis has not admitted. It may be on another host.
_ANUBIS_GATE = re.compile(r"[^?#]*/\.within\.website/(?:\?|x/cmd/anubis/)")
# With these, it is the wall or the server behind it that has failed.
_FAILING_STATUSES = (500, 502, 504)


def challenger(status: int, headers: HTTPHeaderDict, body: bytes) -> str | None:
    """Return the vendor whose challenge this answer is, or None."""
    for vendor, name, values in _HEADER_SIGNS:
        if name in headers and headers[name].lower() in values:
            return vendor
    if status in REDIRECT_STATUSES:
        return "Anubis" if _ANUBIS_GATE.match(headers.get("Location", "")) else None
    if status not in _FAILING_STATUSES and (wall := _wall_in(body[:_WALL_BYTES])):
        return wall
    if status not in _REFUSING_STATUSES:
        return None
    if "x-dd-b" in headers:
        return "DataDome"
    return next((vendor for vendor, sign in _BODY_SIGNS if sign in body), None)


def _wall_in(body: bytes) -> str | None:
    if not (_STARTS_AS_PAGE.match(body) and any(sign.encode() in body for *_, sign in _ELEMENT_SIGNS)):
        return None
    finder = _WallFinder()
    with contextlib.suppress(AssertionError):  # The parser's answer to a malformed `<![`.
        finder.feed(body.decode("latin-1"))
    return finder.vendor


class _WallFinder(HTMLParser):
    """Looks for a wall's element outside of anything that quotes."""

    vendor: str | None = None
    _quote_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._quote_depth += tag in _QUOTING_TAGS
        for vendor, sign_tag, name, sign in _ELEMENT_SIGNS:
            if tag == sign_tag and not self._quote_depth and sign in (dict(attrs).get(name) or ""):
                self.vendor = vendor

    def handle_endtag(self, tag: str) -> None:
        self._quote_depth = max(self._quote_depth - (tag in _QUOTING_TAGS), 0)
