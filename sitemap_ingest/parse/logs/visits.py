"""Take the visitors' lines out of a JSON or W3C log in bulk. They are most of it, and only their times are kept.

Lines of one shape that agree in their deciding values (status, user agent and host) mean the same. So one of each
kind is read in the ordinary way, and says whether all of them are visits to the site.
"""

from __future__ import annotations

import re
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.contracts.contract import FLAG, INTEGER
from sitemap_ingest.parse.logs.columns import for_each, times_by_hour
from sitemap_ingest.parse.logs.content import MAX_LINE_BYTES
from sitemap_ingest.parse.logs.fields import UnreadableLine, crawler_of, given, read_host, read_status, read_time
from sitemap_ingest.parse.logs.layouts import Layouts
from sitemap_ingest.parse.logs.requests import HostFilter

_HOUR_OF_A_CLOCK = re.compile(rb"[T ]\d\d:(?=\d\d:\d\d)|\d{4}:\d\d:(?=\d\d:\d\d)")


def read_visits(lines: pa.Array, layouts: Layouts, is_own: HostFilter) -> tuple[pa.Array, pa.Array]:
    """Return the times of the visits that have the first line's shape, and the positions of all other lines."""
    shape = layouts.shape_of(_text(lines[0])) if len(lines) else None
    if not shape or pc.any(pc.match_substring_regex(lines, "(?i)#fields")).as_py():
        return pa.array([], INTEGER), pa.arange(0, len(lines))
    fits = pc.and_(pc.match_substring_regex(lines, shape.pattern), pc.less(pc.binary_length(lines), MAX_LINE_BYTES))
    fitting = lines.filter(fits)
    split = pc.split_pattern(fitting, shape.separator)

    def joined(places: list[int], between: bytes) -> pa.Array:
        parts = (split.values.take(pc.add(split.offsets[:-1], place)) for place in places)
        return pc.binary_join_element_wise(*parts, between)

    kinds = joined(shape.deciding or shape.time, b"\n")
    encoded = kinds.dictionary_encode()
    examples = fitting.take(pc.index_in(encoded.dictionary, kinds))
    are_visits = for_each(examples, partial(_is_visit, layouts, is_own), FLAG).take(encoded.indices)
    times = _times(joined(shape.time, b"T"))
    is_read = pc.and_(are_visits, times.is_valid())
    return times.filter(is_read), pc.indices_nonzero(pc.invert(pc.replace_with_mask(fits, fits, is_read)))


def _text(line: pa.Scalar) -> str:
    return str(line.as_py().decode(errors="surrogateescape").removesuffix("\r"))


def _is_visit(layouts: Layouts, is_own: HostFilter, line: str) -> bool:
    try:
        _, fields = layouts.read(line.removesuffix("\r")) or ("", {})
        read_status(fields.get("status"))
    except UnreadableLine:
        return False
    agent = given(fields.get("agent"))
    return bool(agent and not crawler_of(agent) and is_own(*read_host(fields)))


def _times(texts: pa.Array) -> pa.Array:
    """Parse times that differ only in their digits, or give NULL."""
    clock = _HOUR_OF_A_CLOCK.search(texts[0].as_py()) if len(texts) else None
    return times_by_hour(texts, clock.end(), _time) if clock else for_each(texts, _time, INTEGER)


def _time(text: str) -> int | None:
    """A number in JSON comes with the punctuation around it."""
    try:
        return read_time(text.strip(": ,}\r") if text.startswith(":") else text.removesuffix("\r"))
    except UnreadableLine:
        return None
