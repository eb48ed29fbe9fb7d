"""What a page tells search engines, in its markup and in its headers. The fields are columns of `pages`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from sitemap_ingest.parse.addresses import identity_key, resolve
from sitemap_ingest.parse.html.document import HtmlDocument, attribute

Record = dict[str, str | None]

_DIRECTIVE = re.compile(
    r"""
    unavailable_after\s*:\s*(?:[a-z]+,)?[^,;]*
    | max-[a-z-]+\s*:\s*[^\s,;]*
    | (?P<agent>[a-z*][\w.-]*)\s*:
    | [^\s,;]+
    """,
    re.VERBOSE,
)
# Any meta name may be a crawler's. These values tell it from a description or a viewport.
_INDEXING_VALUES = frozenset({"index", "noindex", "all", "none", "follow", "nofollow"})
_PROSE_NAMES = frozenset({"description", "keywords", "title", "author", "referrer"})
_EVERY_AGENT = ("robots", "*")

_LINK = re.compile(r'<([^<>]*)>((?:"(?:[^"\\]|\\.)*+"|[^,"<])*+)')
_LINK_PARAMETER = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*+)"|([^\s;]*))')


@dataclass(slots=True)
class Signals:
    """The canonicals, indexing directives, language alternates and sitemap links of one response."""

    canonicals: list[Record] = field(default_factory=list)
    directives: list[Record] = field(default_factory=list)
    alternates: list[Record] = field(default_factory=list)
    sitemap_links: list[str] = field(default_factory=list)


def read_signals(
    url: str, document: HtmlDocument | None, *, link_headers: Iterable[str] = (), robots_headers: Iterable[str] = ()
) -> Signals:
    """Read the response that `url` gave. A file that is not HTML has no document, and may still have the headers."""
    signals = Signals()
    if document:
        _read_head_links(document, signals)
        signals.directives += _meta_directives(document)
    for header in link_headers:
        signals.canonicals += _header_canonicals(header, url)
    for header in robots_headers:
        signals.directives += _directives(header, "header")
    return signals


def _read_head_links(document: HtmlDocument, signals: Signals) -> None:
    head = document.tree.head
    for link in head.css("link[rel][href]") if head else ():
        relations = attribute(link, "rel").lower().split()
        language = attribute(link, "hreflang") if "alternate" in relations else ""
        href = attribute(link, "href")
        is_wanted = language or "canonical" in relations or "sitemap" in relations
        url = resolve(document.base, href) if href and is_wanted else None
        if url is None:
            continue
        if "canonical" in relations:
            signals.canonicals.append({"url": url, "url_key": identity_key(url), "source": "head"})
        if language:
            signals.alternates.append({"hreflang": language, "url": url, "url_key": identity_key(url)})
        # One of type text/html is a map for people.
        is_sitemap = "sitemap" in relations and "html" not in attribute(link, "type").lower()
        if is_sitemap and url not in signals.sitemap_links:
            signals.sitemap_links.append(url)


def _meta_directives(document: HtmlDocument) -> Iterator[Record]:
    for meta in document.tree.tags("meta"):
        name = attribute(meta, "name").lower()
        if not name or name in _PROSE_NAMES or ":" in name:
            continue
        directives = list(_directives(attribute(meta, "content"), "meta", name))
        if name == "robots" or any(directive["value"] in _INDEXING_VALUES for directive in directives):
            yield from directives


def _directives(text: str, source: str, agent: str = "*") -> Iterator[Record]:
    """Split a list of directives. An `agent:` prefix holds until the next one."""
    for found in _DIRECTIVE.finditer(text.lower()):
        if found["agent"]:
            agent = found["agent"]
        else:
            yield {"source": source, "agent": None if agent in _EVERY_AGENT else agent, "value": found[0].strip()}


def _header_canonicals(header: str, base: str) -> Iterator[Record]:
    for target, parameters in _LINK.findall(header):
        found = _LINK_PARAMETER.findall(parameters)
        relations = next((quoted or bare for name, quoted, bare in found if name.lower() == "rel"), "")
        if "canonical" in relations.lower().strip("'").split() and (url := resolve(base, target)):
            yield {"url": url, "url_key": identity_key(url), "source": "header"}
