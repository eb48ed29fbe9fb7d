"""What a page shows: its main text, its links and its media."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sitemap_ingest.parse.html.document import HtmlDocument, attribute
from sitemap_ingest.parse.html.links import LinkTarget, all_hrefs, hrefs_in, targets_of
from sitemap_ingest.parse.html.media import declared_media, media_rows, shown_media

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_FURNITURE = ("nav", "header", "footer")
_ROLES = {"main": "main", "navigation": "nav", "banner": "header", "contentinfo": "footer", "complementary": "aside"}
# `a.headerlink` is the ¶ that documentation generators put after each heading.
_NOT_TEXT = "script, style, noscript, iframe, svg, select, textarea, dialog, video, audio, a.headerlink"
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_CELLS = frozenset({"td", "th"})
_BLOCKS = frozenset(
    {"p", "div", "br", "hr", "pre", "blockquote", "address", "section", "article", "aside", "details", "summary"}
    | {"ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "figure", "figcaption", "fieldset", "center"}
)
# The HTML parser leaves no NUL in a text, so it can stand for the end of a line.
_BREAK = "\0"


@dataclass(frozen=True, slots=True)
class Content:
    """The main content of a page, and all its links and media."""

    title: str | None
    text_hash: str
    has_text: bool
    sections: list[dict[str, str | None]]
    links: list[LinkTarget]
    keys_in_content: frozenset[str]
    media: list[dict[str, Any]]


def read_content(document: HtmlDocument, *, keep_text: bool) -> Content:
    """Read a page's content. This takes the tree apart, so read its signals first."""
    tree = document.tree
    links = targets_of(all_hrefs(document), document.base)
    declared = list(declared_media(document))
    title_element = tree.head and tree.head.css_first("title")
    title = _line(title_element.text()) if title_element else ""
    body = tree.body
    if body is None:  # A frameset has none.
        return Content(title or None, _hash(b""), False, [], list(links.values()), frozenset(), [])

    landmarks = _landmarks(tree)
    roots = _main_elements(landmarks)
    # The header of an article holds its heading; that of the body holds the site's name.
    heading = _first_heading(roots)
    _remove([node for name in _FURNITURE for node in landmarks[name]], sparing=roots)
    media = media_rows([*shown_media(body), *declared], document.base)
    if not roots:
        roots = [body]
        _remove(landmarks["aside"])
    for root in roots:
        _remove(root.css(_NOT_TEXT))
        _remove([form for form in root.css("form") if not _wraps_the_page(form)])
    heading = heading or _first_heading(roots)

    # Without its whitespace, a text is the same whether its markup is indented or minified.
    text = _without_whitespace("".join(root.text() for root in roots))
    heading_text = _line(heading.text()) if heading else ""
    return Content(
        title=heading_text or title or None,
        text_hash=_hash(_without_whitespace(heading_text + _BREAK) + text),
        has_text=bool(text),
        sections=_sections(roots, heading) if keep_text else [],
        links=list(links.values()),
        keys_in_content=frozenset(targets_of([href for root in roots for href in hrefs_in(root)], document.base)),
        media=media,
    )


def _landmarks(tree: LexborHTMLParser) -> dict[str, list[LexborNode]]:
    """Return the elements of each kind, by tag or by role. Each selector costs a pass, so the roles share one."""
    landmarks = {name: tree.tags(name) for name in ("article", *_ROLES.values())}
    for node in tree.css("[role]"):
        if name := _ROLES.get(attribute(node, "role")):
            landmarks[name].append(node)
    return landmarks


def _main_elements(landmarks: dict[str, list[LexborNode]]) -> list[LexborNode]:
    """Return `main`, else the outermost articles, else nothing."""
    if main := next((node for node in landmarks["main"] if "hidden" not in node.attributes), None):
        return [main]
    return [
        article
        for article in landmarks["article"]
        if not any(outer.tag in ("article", "aside", "nav", "footer") for outer in _ancestors(article))
    ]


def _first_heading(roots: Sequence[LexborNode]) -> LexborNode | None:
    heading = next(filter(None, (root.css_first("h1") for root in roots)), None)
    if heading:
        _remove(heading.css(_NOT_TEXT))
    return heading


def _wraps_the_page(form: LexborNode) -> bool:
    """ASP.NET puts one form around everything."""
    return form.css_first("input[name=__VIEWSTATE]") is not None


def _remove(nodes: Sequence[LexborNode], sparing: Sequence[LexborNode] = ()) -> None:
    """Detach these elements, except one that holds the main content because its end tag is missing."""
    spared = {node.mem_id for root in sparing for node in (root, *_ancestors(root))} if nodes else set()
    for node in nodes:
        if node.mem_id not in spared and node.tag not in ("html", "body"):
            node.decompose(recursive=False)


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def _sections(roots: Sequence[LexborNode], title: LexborNode | None) -> list[dict[str, str | None]]:
    """Split the text at its headings, leaving out the one that is the title. Each block is a line."""
    parts: list[tuple[str | None, list[str]]] = [(None, [])]
    pending: list[LexborNode | str] = [*reversed(roots)]
    while pending:
        node, pieces = pending.pop(), parts[-1][1]
        if isinstance(node, str):
            pieces.append(node)
        elif (tag := node.tag) == "-text":
            pieces.append(node.text_content or "")
        elif tag in _HEADINGS:
            pieces.append(_BREAK)
            if (title is None or node.mem_id != title.mem_id) and (heading := _line(node.text())):
                parts.append((heading, []))
        elif tag == "pre":
            pieces.append(f"\n{node.text()}\n".replace("\n", _BREAK))
        else:
            if tag in _BLOCKS or tag in _CELLS:
                pieces.append(_BREAK if tag in _BLOCKS else " ")
                pending.append(pieces[-1])
            pending += [*node.iter(include_text=True)][::-1]
    texts = ((name, "\n".join(filter(None, map(_line, "".join(pieces).split(_BREAK))))) for name, pieces in parts)
    return [{"heading": name, "text": text} for name, text in texts if name or text]


def _line(text: str) -> str:
    return " ".join(text.split())


def _without_whitespace(text: str) -> bytes:
    return text.replace("\xa0", "").encode().translate(None, b" \t\n\r\f")


def _hash(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:32]
