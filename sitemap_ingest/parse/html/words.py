"""A page's own words: its main text, less what changes although nobody edited the page.

Each line is judged by its element, length, digits and punctuation, so that this works in any language:

    <h2>Prices</h2>                              counts: a heading
    <p>Delivery takes up to 3 working days.</p>  counts: a sentence
    <div>12,50 €</div>  <td>500 g</td>           count: a price, and an item of a table or a list
    <p>vor 10 Minuten · 1.204 Aufrufe</p>        does not: a label with a number
    <p>Updated yesterday</p>                     does not: a label with a relative time
    <li><a href="/b">Other</a> Its teaser.</li>  does not: a teaser for another page
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from selectolax.lexbor import LexborNode

from sitemap_ingest.parse.html.elements import CELLS, HEADINGS
from sitemap_ingest.parse.html.lines import Block, Destination, Line, lines_in
from sitemap_ingest.parse.html.shapes import MAX_LABEL_LENGTH, has_number_or_time, has_price, is_prose

# Raise this when a change gives the same page other words, so that old hashes are not compared with new ones.
WORDS_VERSION = 2

# Text that only screen readers see. Themes add it to headings, links and code.
UNSEEN = ".sr-only, .visually-hidden, .screen-reader-text"

_ITEMS = CELLS | {"li", "dt", "dd", "pre"}
_PARAGRAPHS = HEADINGS | {"p", "blockquote", "figcaption", "caption", "summary", "address"}
# Matches the class or id of a date line or a counter. Such names are English on sites of every language.
_NAMES_LABEL = re.compile(
    r"(?<![a-z])(?:meta|byline|(?:time)?ago|timestamp|dateline|posted|published|(?:last)?updated?|views|hits|likes"
    r"|count(?:er)?|stats|read(?:ing)?[-_]?time)(?![a-z])",
    re.IGNORECASE,
)


def own_words(roots: Sequence[LexborNode], title: LexborNode | None, destination: Destination) -> str:
    """Return the page's own words inside these elements, without the title."""
    title_id = title and title.mem_id
    lines = [line for line in _without_links(lines_in(roots, destination)) if line.block.node.mem_id != title_id]
    counting = list(filter(_counts, lines))
    if all(line.block.tag in HEADINGS for line in counting):
        # Nothing but headings counts, so fall back to the short paragraphs, such as "Version 2".
        counting = [line for line in lines if _counts(line) or (line.block.tag == "p" and not _is_label(line.block))]
    return "".join([line.text for line in counting])


def _without_links(lines: Sequence[Line]) -> Iterator[Line]:
    """Leave out the links to other pages, and the heading above a block of them."""
    for line, following in zip_longest(lines, lines[1:]):
        if line.text and not (line.is_link or (following and following.is_link and line.block.tag in HEADINGS)):
            yield line


def _counts(line: Line) -> bool:
    text, block = line.text, line.block
    if len(text) > MAX_LABEL_LENGTH or line.is_price:
        return True
    if line.has_dropped_value:
        is_text = is_prose(text)
    else:
        is_text = block.tag in _ITEMS or is_prose(text) or (block.tag in _PARAGRAPHS and not has_number_or_time(text))
    # The search for a price is slow, so it comes last.
    return (is_text and not _is_label(block)) or _says(block.names)[0] or has_price(text)


def _is_label(block: Block) -> bool:
    return _says(block.names)[1] or (block.tag in ("li", "dd") and _says(block.names_around)[1])


@lru_cache(maxsize=1024)
def _says(names: str) -> tuple[bool, bool]:
    """Tell whether the class or id of a block marks a price, and whether it marks a label."""
    return "price" in names.lower(), bool(_NAMES_LABEL.search(names))
