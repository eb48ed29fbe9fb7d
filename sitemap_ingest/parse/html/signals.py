"""What a page tells search engines, in its markup and in its headers. The fields are columns of `pages`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.parse.html.document import HtmlDocument, attribute
from sitemap_ingest.parse.html.resolver import LinkResolver
from sitemap_ingest.parse.html.resources import read_resources
from sitemap_ingest.parse.passwords import without_passwords

Record = dict[str, str | datetime | None]

# The most links, and the most directives, that are read of a page's markup, and of its headers. The signals of all
# pages stay in memory.
_MAX_SIGNALS = 2000
_MAX_AGENT_LENGTH = 100

_DIRECTIVE = re.compile(
    r"""
    unavailable_after\s*:\s*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,)?[^,;]*(?:,\s*\d{4}\b[^,;]*)?
    | max-[a-z-]+\s*:\s*[^\s,;]*
    | (?P<agent>[a-z*][\w.-]*)\s*:
    | [^\s,;]+
    """,
    re.VERBOSE,
)
# Any meta name may be the name of a crawler, as in <meta name=googlebot>. It is taken for one if its content has one
# of these values, unless the name is known to hold prose.
_INDEXING_VALUES = frozenset({"index", "noindex", "all", "none", "follow", "nofollow"})
_PROSE_NAMES = frozenset({"description", "keywords", "title", "author", "referrer"})
_EVERY_AGENT = ("robots", "*")

_LINK = re.compile(r'<([^<>]*)>((?:"(?:[^"\\]|\\.)*+"?|[^,"<])*+)')
_LINK_PARAMETER = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*+)"|([^\s;]*))')
_RELATIONS = frozenset({"canonical", "alternate", "sitemap", "prev", "previous"})
# Google ignores a canonical link with one of these attributes, because it names another version of the page.
_VERSION_ATTRIBUTES = ("hreflang", "lang", "media", "type")
_INERT_ELEMENTS = frozenset({"svg", "math", "template", "noscript"})
_END_OF_HEAD = re.compile(r"</head[\s>]|<body[\s>]", re.IGNORECASE)
_CANONICAL_RELATION = re.compile(r"""rel\s*=\s*["']?canonical""", re.IGNORECASE)
_MAX_TAG_LENGTH = 40
_MAX_STRAYS = 20


@dataclass(slots=True)
class Signals:
    """The canonicals, indexing directives, language alternates, other links and resources of one response."""

    canonicals: list[Record] = field(default_factory=list)
    directives: list[Record] = field(default_factory=list)
    alternates: list[Record] = field(default_factory=list)
    sitemap_links: list[str] = field(default_factory=list)
    stray_canonical: Record | None = None
    resources: list[str] = field(default_factory=list)
    prev_url: str | None = None


class _Link(NamedTuple):
    """A link element, or one link of a Link header."""

    source: str
    href: str
    relations: frozenset[str]
    attributes: Mapping[str, str]
    resolver: LinkResolver

    @property
    def is_canonical(self) -> bool:
        return "canonical" in self.relations and not any(map(self.attributes.get, _VERSION_ATTRIBUTES))


def read_signals(document: HtmlDocument) -> Signals:
    """Read what a page's markup says."""
    in_head = document.tree.head.css("link[rel][href]") if document.tree.head else ()
    links, directives = _element_links(in_head, "head", document), _meta_directives(document)
    signals = _signals(links, directives)
    if next(links, None) or next(directives, None):
        document.has_unread_part = True
    signals.stray_canonical = None if signals.canonicals else _stray_canonical(document)
    signals.resources = read_resources(document)
    return signals


def with_header_signals(
    markup: Signals, url: str, link_headers: Iterable[str] = (), robots_headers: Iterable[str] = ()
) -> Signals:
    """Return the signals of a page's markup, followed by those of the headers that `url` sent with it."""
    directives = (directive for header in robots_headers for directive in _directives(header, "header"))
    headers = _signals(_header_links(link_headers, url), directives)
    return replace(
        markup,
        canonicals=markup.canonicals + headers.canonicals,
        directives=markup.directives + headers.directives,
        alternates=markup.alternates + headers.alternates,
        stray_canonical=None if headers.canonicals else markup.stray_canonical,
        prev_url=markup.prev_url or headers.prev_url,
    )


def _signals(links: Iterator[_Link], directives: Iterator[Record]) -> Signals:
    signals = Signals(directives=list(islice(directives, _MAX_SIGNALS)))
    for link in islice(links, _MAX_SIGNALS):
        _add_link(signals, link)
    return signals


def _element_links(nodes: Iterable[LexborNode], source: str, document: HtmlDocument) -> Iterator[_Link]:
    for node in nodes:
        if relations := _RELATIONS.intersection(attribute(node, "rel").lower().split()):
            attributes = {name: (value or "").strip() for name, value in node.attributes.items()}
            if attributes["href"]:
                yield _Link(source, attributes["href"], relations, attributes, document.resolver)


def _stray_canonical(document: HtmlDocument) -> Record | None:
    """Return the first canonical link that a browser puts in the body."""
    body = document.tree.body
    if body is None:
        return None
    nodes = filter(_is_live, body.css("link[rel~=canonical i][href]")[:_MAX_STRAYS])
    for link in _element_links(nodes, "body", document):
        if link.is_canonical and (url := document.resolver.url(link.href)):
            return {"url": url, "head_ended_by": _early_end_of_head(document.text, body)}
    return None


def _is_live(node: LexborNode) -> bool:
    ancestor = node.parent
    while ancestor is not None and ancestor.tag not in _INERT_ELEMENTS:
        ancestor = ancestor.parent
    return ancestor is None


def _early_end_of_head(markup: str, body: LexborNode) -> str | None:
    """Name what pushed a canonical that was written in the head into the body.

    In `<head><img><link rel=canonical></head>`, a browser starts the body at the `<img>`, which may not be in a head.
    """
    written_end, first = _END_OF_HEAD.search(markup), body.first_child
    if not (first and written_end and _CANONICAL_RELATION.search(markup, 0, written_end.start())):
        return None
    return f"<{(first.tag or '')[:_MAX_TAG_LENGTH]}>" if first.is_element_node else "text"


def _header_links(headers: Iterable[str], url: str) -> Iterator[_Link]:
    resolver = None
    for header in headers:
        for href, parameters in _LINK.findall(header):
            # If a parameter is repeated, the first one counts.
            found = reversed(_LINK_PARAMETER.findall(parameters))
            attributes = {name.lower(): (quoted or bare).strip("' ") for name, quoted, bare in found}
            if relations := _RELATIONS.intersection(attributes.get("rel", "").lower().split()):
                resolver = resolver or LinkResolver(url)
                yield _Link("header", href, relations, attributes, resolver)


def _add_link(signals: Signals, link: _Link) -> None:
    relations, attributes = link.relations, link.attributes
    url = link.resolver.url(link.href)
    if url is None:
        return
    target: Record = {"url": url, "url_key": identity_key(url), "source": link.source}
    if link.is_canonical:
        signals.canonicals.append(target)
    # An alternate with `media` is the version for another device, and one of another type is a feed or a download.
    is_page = "html" in (attributes.get("type") or "html").lower() and not attributes.get("media")
    if "alternate" in relations and attributes.get("hreflang") and is_page:
        signals.alternates.append({"hreflang": attributes["hreflang"], **target})
    # A sitemap link of type text/html leads to an overview page for people.
    is_sitemap = "sitemap" in relations and link.source == "head" and "html" not in attributes.get("type", "").lower()
    if is_sitemap and (masked := without_passwords(url)) not in signals.sitemap_links:
        signals.sitemap_links.append(masked)
    if relations & {"prev", "previous"}:
        signals.prev_url = signals.prev_url or url


def _meta_directives(document: HtmlDocument) -> Iterator[Record]:
    for meta in document.metas:
        name = attribute(meta, "name").lower()
        if not name or name in _PROSE_NAMES or ":" in name:
            continue
        directives = list(islice(_directives(attribute(meta, "content"), "meta", name), _MAX_SIGNALS + 1))
        if name == "robots" or any(each["value"] in _INDEXING_VALUES or each["expires_at"] for each in directives):
            yield from directives


def _directives(text: str, source: str, agent: str = "*") -> Iterator[Record]:
    """Split a list of directives. A prefix such as `googlebot:` applies until the next prefix."""
    for found in _DIRECTIVE.finditer(text.lower()):
        if found["agent"]:
            agent = found["agent"]
        else:
            value = found[0].strip()
            yield {
                "source": source,
                "agent": None if agent in _EVERY_AGENT else agent[:_MAX_AGENT_LENGTH],
                "value": value,
                "expires_at": _instant(value.partition(":")[2]) if value.startswith("unavailable_after") else None,
            }


def _instant(text: str) -> datetime | None:
    """Read a date of ISO 8601, RFC 822 or RFC 850. Without a time it is midnight, and without a zone it is in UTC."""
    text = text.strip().upper()
    readings = (
        (datetime.fromisoformat, re.sub(r" ?(?:UTC|GMT)$", "", text)),
        (parsedate_to_datetime, text),
        (parsedate_to_datetime, f"{text} 00:00"),
    )
    for read, spelling in readings:
        with suppress(ValueError, OverflowError):
            instant = read(spelling)
            return instant.astimezone(UTC) if instant.tzinfo else instant.replace(tzinfo=UTC)
    return None
