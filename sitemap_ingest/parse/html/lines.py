"""Split a page's text into lines, one for each block element, and mark the lines that only lead to other pages.

    <p>Pour <em>slowly</em>.</p>                      the line "Pour slowly."
    <p>Read <span>12</span> times</p>                 the line "Read times", with `has_dropped_value`
    <li><a href="/b">Other</a> Its summary.</li>      a teaser: one empty line, with `is_link`

A teaser is a short block that advertises another page. A card is a short block with text and a link above or below it.
Cards count as teasers only when several of one kind are siblings.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from selectolax.lexbor import LexborNode

from sitemap_ingest.parse.html.elements import BLOCKS, CELLS, HEADINGS
from sitemap_ingest.parse.html.shapes import ends_as_sentence, has_number_or_time, has_price

# Takes an `href`, and says which page it leads to. The result is None for a jump within the page.
Destination = Callable[[str], Literal["this page", "another page"] | None]

_LINE_BREAKERS = (BLOCKS | CELLS | HEADINGS) - {"br", "pre"}
# Elements that show a changing value. Their text is always dropped.
_GAUGES = frozenset({"time", "relative-time", "time-ago", "output", "meter", "progress"})
# Elements into which templates put one value, such as a counter.
_SLOTS = frozenset({"span", "small", "button", "data"})
_SPECIAL = _GAUGES | _SLOTS | {"a", "code", "pre"}
_WRAPPERS = frozenset({"div", "section", "article", "aside", "li", "figure"})

_MAX_SLOT_LENGTH = 40
_MAX_TEASER_LENGTH = 500
_MAX_NAMES_LENGTH = 4000
_MIN_UNLINKED_LENGTH = 20

# Matches the class or id of related posts and of comments. Such names are English on sites of every language.
_NAMES_OTHERS_WORDS = re.compile(
    r"(?<!\S)(?:related(?![a-z])|comments(?:-area|-section)?(?!\S)|comment-list)", re.IGNORECASE
)


@dataclass(slots=True)
class Block:
    """An element that breaks lines. `names` are its class, id and itemprop, and `names_around` those of its parent."""

    node: LexborNode
    tag: str | None
    names: str
    names_around: str


@dataclass(slots=True)
class Line:
    """The text of one block, or of the stretch between two blocks inside it."""

    text: str
    block: Block
    is_link: bool = False  # it is mostly links to pages, or part of a teaser for one
    opens_with_link: bool = False
    leads_away: bool = False  # it links to another page, and not just to this one
    is_price: bool = False
    has_dropped_value: bool = False  # a time, or a number in an element of its own, was left out


@dataclass(slots=True)
class _Marks:
    """What the links and values of the line being read have shown. Most lines have none."""

    slots: set[int] = field(default_factory=set)  # which of its pieces are numbers in an element of their own
    linked: int = 0
    opens_with_link: bool = False
    leads_away: bool = False
    is_price: bool = False
    has_gauge: bool = False


# The kind of a card or teaser, and a card's lines.
_Card = tuple[str, slice | None]


def lines_in(roots: Sequence[LexborNode], destination: Destination) -> list[Line]:
    """Return the lines below these elements."""
    reader = _LineReader(destination)
    for root in roots:
        reader.read(root)
    return reader.lines


def _names_of(node: LexborNode) -> str:
    attributes = node.attributes
    if not attributes:
        return ""
    names = f"{attributes.get('class') or ''} {attributes.get('id') or ''} {attributes.get('itemprop') or ''}"
    return names[:_MAX_NAMES_LENGTH]


class _LineReader:
    """Visits each node at most once, however deep the tree. This is most of the time that a page takes."""

    def __init__(self, destination: Destination) -> None:
        self.lines: list[Line] = []
        self._destination = destination
        self._length = 0
        self._title_line = -1
        self._pieces: list[str] = []  # of the line being read
        self._marks: _Marks | None = None

    def read(self, root: LexborNode) -> None:
        pieces, lines = self._pieces, self.lines
        block = Block(root, root.tag, _names_of(root), _names_of(root.parent) if root.parent else "")
        cards: list[_Card] = []
        children, names = root.iter(include_text=True), block.names
        # For each open element: the siblings that follow it, its parent's names, and the block around it with its
        # cards. Then the number and the length of the lines before it, which are -1 if it is inline.
        around: list[tuple[Iterator[LexborNode], str, Block, list[_Card], int, int]] = []
        while True:
            for node in children:
                tag = node.tag
                if tag == "-text":
                    text = node.text_content or ""
                    if pieces or text.strip():
                        pieces.append(text)
                elif tag in _LINE_BREAKERS:
                    if pieces or self._marks:
                        self._end_line(block)
                    around.append((children, names, block, cards, len(lines), self._length))
                    block = Block(node, tag, _names_of(node), names)
                    children, names, cards = node.iter(include_text=True), block.names, []
                    break
                elif not (tag in _SPECIAL and self._take_whole(node, tag, block)):
                    around.append((children, names, block, cards, -1, -1))
                    children, names = node.iter(include_text=True), _names_of(node)
                    break
            else:
                if not around:
                    break
                inner, inner_cards = block, cards
                children, names, block, cards, first, length_before = around.pop()
                if first >= 0:
                    if pieces or self._marks:
                        self._end_line(inner)
                    if inner_cards:
                        self._mark_cards(inner_cards)
                    if inner.tag in _WRAPPERS and (card := self._card(inner, first, self._length - length_before)):
                        cards.append(card)
        self._end_line(block)
        self._mark_cards(cards)

    def _take_whole(self, node: LexborNode, tag: str, block: Block) -> bool:
        """Read an inline element in one step if possible. Return False if its children must be visited."""
        marks = self._marks = self._marks or _Marks()
        if tag == "a" and (destination := self._destination(node.attrs.get("href") or "")):
            marks.leads_away |= destination == "another page"
            text = " ".join(node.text().split())
            marks.opens_with_link |= bool(text) and not self._pieces
            marks.linked += len(text)
            self._add(text)
        elif tag == "a":
            return _is_heading_link(node, block)
        elif tag == "code":
            self._add(node.text())
        elif tag == "pre":
            self._end_line(block)
            self._add(node.text())
            self._end_line(Block(node, tag, _names_of(node), ""))
        elif tag in _GAUGES:
            marks.has_gauge = True
        elif block.tag not in CELLS and (value := _lone_value(node)):
            marks.is_price |= "price" in _names_of(node).lower()
            marks.slots.add(len(self._pieces))
            self._add(value)
        else:
            return False
        return True

    def _add(self, text: str) -> None:
        if self._pieces or text.strip():
            self._pieces.append(text)

    def _end_line(self, block: Block) -> None:
        pieces, marks, self._marks = self._pieces, self._marks, None
        if not pieces:
            return
        text = " ".join("".join(pieces).split())
        line = _marked_line(text, block, pieces, marks) if marks else Line(text, block)
        if self._title_line < 0 and block.tag == "h1" and not (line.is_link and line.leads_away):
            self._title_line = len(self.lines)
        self._length += len(text)
        self.lines.append(line)
        pieces.clear()

    def _mark_cards(self, cards: Sequence[_Card]) -> None:
        """Mark the cards among a block's children. A single one may be the page's own text, below a link."""
        repeats = Counter(kind for kind, _ in cards)
        for kind, card in cards:
            if card and repeats[kind] > 1:
                for line in self.lines[card]:
                    line.is_link = True

    def _card(self, block: Block, first: int, length: int) -> _Card | None:
        """Return a block that has just ended if it is a card or a teaser. That with the page's title is never one."""
        lines = self.lines
        if not self._title_line < first < len(lines):
            return None
        is_short = length <= _MAX_TEASER_LENGTH
        if (is_short and _is_teaser(block.tag, lines[first : first + 3])) or _names_others_words(block.names):
            lines[first:] = [Line("", block, is_link=True)]
            card = None
        elif is_short and _is_card(lines[first:]):
            card = slice(first, len(lines))
        else:
            return None
        return f"{block.tag}.{block.names.partition(' ')[0]}", card


def _marked_line(text: str, block: Block, pieces: Sequence[str], marks: _Marks) -> Line:
    unlinked = len(text) - marks.linked
    is_link = marks.linked > unlinked and not (unlinked >= _MIN_UNLINKED_LENGTH and ends_as_sentence(text))
    line = Line(text, block, is_link, marks.opens_with_link, marks.leads_away, marks.is_price, marks.has_gauge)
    if marks.slots and not (line.is_price or has_price(text)):
        rest = (piece for at, piece in enumerate(pieces) if at not in marks.slots)
        line.text, line.has_dropped_value = " ".join("".join(rest).split()), True
    return line


@lru_cache(maxsize=1024)
def _names_others_words(names: str) -> bool:
    return bool(_NAMES_OTHERS_WORDS.search(names))


def _is_teaser(tag: str | None, opening: Sequence[Line]) -> bool:
    """Tell whether a block is a list item that starts with a link, or has a heading that links to another page."""
    if tag in ("li", "aside") and (opening[0].opens_with_link or opening[0].is_link):
        return True
    for line in opening:
        if line.block.tag in HEADINGS or ends_as_sentence(line.text):
            return line.is_link and line.leads_away and line.block.tag in HEADINGS
    return False


def _is_card(lines: Sequence[Line]) -> bool:
    """Tell whether a block has some text, and a link above or below it."""
    first, last = lines[0], lines[-1]
    has_link = (first.is_link and first.text) or (last.is_link and last.text)
    return bool(has_link) and not all(line.is_link for line in lines)


def _is_heading_link(link: LexborNode, block: Block) -> bool:
    """Tell whether a link jumps to a heading, from a table of contents or from a sign such as # beside it."""
    is_jump = (link.attrs.get("href") or "").startswith("#")
    return is_jump and (block.tag == "li" or len(link.text(deep=False).strip()) == 1)


def _lone_value(node: LexborNode) -> str | None:
    """Return the text of an element into which a template put one value, such as `<span>12 views</span>`."""
    text = node.text(deep=False)
    if len(text.strip()) > _MAX_SLOT_LENGTH or ends_as_sentence(text.strip()) or not has_number_or_time(text):
        return None
    return text if all(child.first_child is None for child in node.iter()) else None  # An icon may stand beside it.
