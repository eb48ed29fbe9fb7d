"""Validates a batch against the XML schemas in `schemas/`, and puts each breach in plain words."""

from __future__ import annotations

import re
import threading
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.contracts.contract import INTEGER, TEXT
from sitemap_ingest.parse.faults import MAX_EXCERPT, FaultLog
from sitemap_ingest.parse.markup.elements import Elements, Selector
from sitemap_ingest.parse.markup.prolog import Root
from sitemap_ingest.parse.values import without_blanks

if TYPE_CHECKING:
    from lxml import etree

# Reporting an error costs time in proportion to the element's earlier siblings, so the parts are kept small.
_TAGS_PER_PART = 500
_COMPILING = threading.Lock()

_URL = "a URL"
_DATE = "a W3C date, such as 2024-03-05 or 2024-03-05T10:15:30+01:00"
_YES_OR_NO = "yes or no"
_EXPECTED_VALUES = {
    "loc": "a URL of 12 to 2,048 characters",
    "lastmod": _DATE,
    "changefreq": "always, hourly, daily, weekly, monthly, yearly or never",
    "priority": "a decimal number from 0.0 to 1.0",
    "thumbnail_loc": _URL,
    "content_loc": _URL,
    "player_loc": _URL,
    "title": "text of at most 100 characters",
    "description": "text of at most 2,048 characters",
    "category": "text of at most 256 characters",
    "duration": "a whole number of seconds, at most 28,800",
    "rating": "a number from 0 to 5",
    "view_count": "a whole number",
    "expiration_date": _DATE,
    "publication_date": _DATE,
    "family_friendly": _YES_OR_NO,
    "requires_subscription": _YES_OR_NO,
    "live": _YES_OR_NO,
    "restriction": "a list of two-letter country codes",
    "platform": "a list of web, mobile and tv",
    "language": "a language code in lower case",
    "access": "Subscription or Registration",
    "genres": "a comma-separated list of PressRelease, Satire, Blog, OpEd, Opinion and UserGenerated",
    "stock_tickers": "up to five tickers such as NASDAQ:ABCD, separated by commas",
}
_NAMESPACE = re.compile(r"(?:##other)?\{[^}]*\}")
_MESSAGE = re.compile(r"Element '([^']*)'(?:, attribute '([^']*)')?: (.*)", re.DOTALL)
_VALUE_COMPLAINT = re.compile(r"(?<=': )(?:\[facet )?'.*", re.DOTALL)


def check_schema(root: Root, entries: Elements, numbered: Elements, first_position: int, faults: FaultLog) -> None:
    """Record the breaches in a batch. `numbered` holds the entries as they are counted, from `first_position`."""
    if faults.is_full:
        return
    tags = entries.tags
    closers = tags.where(Selector(root.name.lower()).closing)
    if len(closers):
        end = closers[-1].as_py()
    else:
        end = min(entries.ends[-1].as_py() + 1, len(tags)) if len(entries) else len(tags)
    breaches = _breaches(root, entries, end)
    if not breaches:
        return
    rows = pa.array([row for row, _ in breaches], INTEGER)
    owners = numbered.owners.take(rows)
    is_in_entry = pc.less_equal(rows, numbered.ends.take(owners))
    faults.add_many(
        "schema",
        {
            "element": tags.local_names(rows),
            "position": pc.if_else(is_in_entry, pc.add(owners, first_position), pa.scalar(None, INTEGER)),
            "line": pc.if_else(pc.equal(rows, 0), 1 + root.prolog.count("\n"), tags.lines(rows)),
            "excerpt": without_blanks(pc.utf8_slice_codeunits(tags.text(rows), 0, MAX_EXCERPT)),
            "detail": pa.array([detail for _, detail in breaches], TEXT),
        },
    )


def _breaches(root: Root, entries: Elements, end: int) -> list[tuple[int, str]]:
    """Return the row and the explanation of each breach in the rows before `end`."""
    from lxml import etree

    starts = entries.starts.filter(pc.less(entries.starts, end))
    is_cut = pc.not_equal(pc.pairwise_diff(pc.divide(starts, _TAGS_PER_PART)), 0)
    cuts = [1, *starts.filter(is_cut).to_pylist(), end]
    # With each tag on a line of its own, the line of an error is the row of its element.
    pieces = pc.replace_substring(entries.tags.pieces, "\n", " ")
    parts = pc.binary_join(pa.ListArray.from_arrays(pa.array(cuts, pa.int32()), pieces), "\n<").cast(pa.binary())
    opening = f"<{pieces[0].as_py()}\n<".encode()
    closing = f"</{root.prefix}:{root.name}>".replace("</:", "</").encode()

    schema = _schema(root.kind)
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, collect_ids=False)
    breaches: dict[tuple[int, str], None] = {}
    for first_row, part in zip(cuts, parts.to_pylist(), strict=False):
        try:
            tree = etree.fromstring(opening + part + closing, parser)
        except etree.XMLSyntaxError:
            continue  # The check of the syntax reports it.
        if not schema.validate(tree):
            for error in schema.error_log:
                row = min(first_row + error.line - 2, end - 1) if error.line > 1 else 0
                breaches[row, _explain(_VALUE_COMPLAINT.sub("", error.message, 1))] = None
    return list(breaches)


class _ThreadSchemas(threading.local):
    """A schema holds the log of its last validation, so threads cannot share one."""

    def __init__(self) -> None:
        self.by_kind: dict[str | None, etree.XMLSchema] = {}


_SCHEMAS = _ThreadSchemas()


def _schema(kind: str | None) -> etree.XMLSchema:
    from lxml import etree

    if kind not in _SCHEMAS.by_kind:
        # libxml2 sets up its built-in types on first use, without a lock.
        with _COMPILING:
            _SCHEMAS.by_kind[kind] = etree.XMLSchema(file=str(Path(__file__).with_name("schemas") / f"{kind}.xsd"))
    return _SCHEMAS.by_kind[kind]


@lru_cache(maxsize=1024)
def _explain(message: str) -> str:
    """Reword a message of libxml2, from which any complaint about a value has been cut."""
    match = _MESSAGE.match(_NAMESPACE.sub("", message))
    if not match:
        return "The element does not follow the schema."
    element, attribute, complaint = match.groups()
    expected = re.search(r"Expected is (?:one of )?\( (.*) \)", complaint)
    names = " or ".join(f"<{name}>" for name in expected[1].split(", ") if name != "*") if expected else ""
    if attribute:
        problem = "is not allowed" if "not allowed" in complaint else "has a value that is not allowed"
        return f"The attribute {attribute} of <{element}> {problem}."
    if not complaint:
        return f"<{element}> must be {_EXPECTED_VALUES.get(element, 'a value of the type that its schema gives')}."
    if missing := re.match(r"The attribute '(.*)' is required", complaint):
        return f"<{element}> lacks the attribute {missing[1]}."
    if complaint.startswith("Missing child"):
        return f"<{element}> lacks a required child: {names} must come next."
    if complaint.startswith("This element is not expected"):
        return f"<{element}> is unknown, repeated or out of order" + (f": {names} can come here." if names else ".")
    if complaint.startswith("No matching global"):
        return f"<{element}> is not an element that its namespace allows here."
    if complaint.startswith("Character content"):
        return f"<{element}> holds text, which is not allowed there."
    return f"<{element}> holds content that is not allowed there."
