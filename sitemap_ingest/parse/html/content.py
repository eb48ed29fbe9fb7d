"""What a page shows: its main text, its links and its media."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from selectolax.lexbor import LexborNode

from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.parse.html.document import HtmlDocument, attribute
from sitemap_ingest.parse.html.edit_sums import edit_sums
from sitemap_ingest.parse.html.links import Link, hrefs_in, read_links
from sitemap_ingest.parse.html.main_content import detach, isolate_main_content
from sitemap_ingest.parse.html.media import declared_media, media_rows
from sitemap_ingest.parse.html.notices import awaits_scripts, without_stamps
from sitemap_ingest.parse.html.resources import is_executable
from sitemap_ingest.parse.html.sections import LINE_BREAK, one_line, sections_in
from sitemap_ingest.parse.html.words import UNSEEN, WORDS_VERSION, own_words

_MAX_DESCRIPTION_LENGTH = 1000
_MAX_LABELS = 10
_MAX_LABEL_LENGTH = 100
_PLAIN_CLASS = re.compile(r"(?<!\S)[a-z]{1,20}(?!\S)")


@dataclass(frozen=True, slots=True)
class Content:
    """The main content of a page, and all its links and media.

    Attributes:
        title: The first h1 of the main content, else `head_title`.
        head_title: The title element.
        description: The content of its description meta tag, or an empty text.
        has_heading: Whether `title` is an h1.
        has_scripts: Whether a browser would run a script.
        awaits_scripts: Whether it is short, and says that it is loading or leaves a place for an app.
        generators: The content of its generator meta tags.
        body_classes: The classes of its body that are one plain word. A CMS names the kind of page there.
        text_hash: A hash of the main text.
        gist_hash: A hash of the main text without a notice's times and ids, and of the media.
        words_hash: A hash of the page's own words (see `words.py`), after a prefix that says how it was computed.
            Two hashes can be compared only if their prefixes are equal.
        edit_sums: Sums over the same words (see `edit_sums.py`).
        text_length: The number of characters in the main text, not counting whitespace.
        link_hosts: The host of each of `links`.
        is_cut: Whether the page exceeded a limit, so that links or media may be missing.
    """

    title: str | None
    head_title: str | None
    description: str
    has_heading: bool
    has_scripts: bool
    awaits_scripts: bool
    generators: list[str]
    body_classes: list[str]
    text_hash: str
    gist_hash: str
    words_hash: str | None
    edit_sums: list[int] | None
    text_length: int
    sections: list[dict[str, str | None]]
    links: list[Link]
    link_hosts: list[str]
    media: list[dict[str, Any]]
    is_cut: bool


def read_content(
    document: HtmlDocument, *, keep_text: bool, hash_words: bool = True, ignore_selectors: Sequence[str] = ()
) -> Content:
    """Read a page's content. This removes nodes from the tree, so read the page's signals first."""
    tree, resolver = document.tree, document.resolver
    links = read_links(document)
    scripts = tree.tags("script")
    declared = list(declared_media(document, scripts))
    title_element = tree.head and tree.head.css_first("title")
    title = one_line(title_element.text()) if title_element else ""
    description = next(_meta_contents(document, "description"), "")
    generators = [name[:_MAX_LABEL_LENGTH] for name in islice(_meta_contents(document, "generator"), _MAX_LABELS)]
    body_classes = _PLAIN_CLASS.findall(attribute(tree.body, "class"))[:_MAX_LABELS] if tree.body else []
    ignored = [node for selector in (UNSEEN, *ignore_selectors) for node in tree.css(selector)] if hash_words else []

    roots, heading, shown = isolate_main_content(tree)
    media = media_rows([*shown, *declared], resolver) if roots else []
    # Without its whitespace, a text is the same whether its markup is indented or minified.
    text = _without_whitespace("".join(root.text_lexbor() for root in roots))
    heading_text = one_line(heading.text()) if heading else ""
    awaits = awaits_scripts(tree, text)
    sections = sections_in(roots, heading) if keep_text else []
    keys_in_content = resolver.targets(href for root in roots for href in hrefs_in(root))
    words_hash = sums = None
    if hash_words and text:
        detach(ignored)
        words = _words(document, roots, heading)
        words_hash, sums = _words_hash(words, ignore_selectors), edit_sums(words)
    return Content(
        title=heading_text or title or None,
        head_title=title or None,
        description=description[:_MAX_DESCRIPTION_LENGTH],
        has_heading=bool(heading_text),
        has_scripts=any(map(is_executable, scripts)),
        awaits_scripts=awaits,
        generators=generators,
        body_classes=body_classes,
        text_hash=_hash(_without_whitespace(heading_text + LINE_BREAK) + text if roots else b""),
        gist_hash=_hash(without_stamps(text) + " ".join(row["url"] for row in media).encode()),
        words_hash=words_hash,
        edit_sums=sums,
        text_length=len(text.decode()),
        sections=sections,
        links=links.rows(keys_in_content),
        link_hosts=[target.host for target in links.targets],
        media=media,
        is_cut=document.is_cut,
    )


def _meta_contents(document: HtmlDocument, name: str) -> Iterator[str]:
    metas = (meta for meta in document.metas if attribute(meta, "name").lower() == name)
    return filter(None, (one_line(attribute(meta, "content")) for meta in metas))


def _words(document: HtmlDocument, roots: Sequence[LexborNode], heading: LexborNode | None) -> bytes:
    own_key = identity_key(document.url)

    def destination(href: str) -> Literal["this page", "another page"] | None:
        if target := document.resolver.target(href):
            return "this page" if target.url_key == own_key else "another page"
        return None

    title = heading.text() if heading else ""
    return _without_whitespace(title + LINE_BREAK + own_words(roots, heading, destination))


def _words_hash(words: bytes, ignore_selectors: Sequence[str]) -> str:
    selectors = f"-{_hash(LINE_BREAK.join(sorted(ignore_selectors)).encode())[:8]}" if ignore_selectors else ""
    return f"{WORDS_VERSION}{selectors}:{_hash(words)}"


def _without_whitespace(text: str) -> bytes:
    return text.replace("\xa0", "").encode().translate(None, b" \t\n\r\f")


def _hash(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:32]
