"""Passes over visitors' lines of the combined layout in bulk. They are most of a log, and only their time matters.

Splitting at quotes gives the same parts for nearly every line:

    192.0.2.7 - - [05/Mar/2024:11:00:00 +0100] "GET / HTTP/1.1" 200 512 "-" "Firefox"
    0                                           1              2         3 4 5       6

Any line that is not plainly a visitor's is left to the reader, so skimming changes no result.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.parse.logs.fields import SECOND, UnreadableLine, crawler_of, given, read_time
from sitemap_ingest.parse.logs.text_layouts import read_opening

_PARTS = 7
_TIME_BYTES = len("[05/Mar/2024:11:00:00 +0100] ")
_SECONDS = [f"{second:02}".encode() for second in range(60)]
_STATUS_AND_SIZE = r"^ [1-9]\d\d [\d-]+ $"
_OPENING_WITHOUT_HOST = r"^[0-9a-f.:]+ - - $"


class Skimmed(NamedTuple):
    """`positions` are those of the lines that need reading. `times` are those of the others, on the site's hosts."""

    positions: pa.Array
    times: pa.Array


def skim(lines: pa.Array, is_own_host: Callable[[str | None], bool]) -> Skimmed:
    """Sort out the lines that are sound and are no crawler's."""
    split = pc.split_pattern(lines, '"')
    is_long_enough = pc.greater_equal(pc.list_value_length(split), _PARTS)
    firsts = split.offsets[:-1].filter(is_long_enough)
    front, status, gap, agent = (split.values.take(pc.add(firsts, number)) for number in (0, 2, 4, 5))

    times = _times(pc.binary_slice(front, -_TIME_BYTES))
    openings = pc.binary_slice(front, 0, -_TIME_BYTES)
    is_own = pc.match_substring_regex(openings, _OPENING_WITHOUT_HOST)
    if (is_odd := pc.invert(is_own)).true_count:
        verdicts = _for_each(openings.filter(is_odd), lambda text: _is_own(text, is_own_host), pa.bool_())
        is_own = pc.replace_with_mask(is_own, is_odd, verdicts)

    is_passed = _for_each(agent, _is_visitor, pa.bool_())
    for holds in (
        times.is_valid(),
        is_own.is_valid(),
        pc.equal(gap, b" "),
        pc.match_substring_regex(status, _STATUS_AND_SIZE),
    ):
        is_passed = pc.and_(is_passed, holds)
    is_left = pc.invert(pc.replace_with_mask(is_long_enough, is_long_enough, is_passed))
    return Skimmed(pc.indices_nonzero(is_left), times.filter(pc.and_(is_passed, is_own)))


def _times(texts: pa.Array) -> pa.Array:
    """Read each minute once, and add the seconds. What is no time gives NULL."""
    seconds = pc.index_in(pc.binary_slice(texts, 19, 21), pa.array(_SECONDS)).cast(pa.int64())
    minutes = _for_each(pc.binary_replace_slice(texts, 19, 21, b"00"), _time, pa.int64())
    return pc.add(minutes, pc.multiply(seconds, SECOND))


def _for_each(values: pa.Array, function: Callable[[str], object], result: pa.DataType) -> pa.Array:
    """Apply a function once to each distinct value."""
    encoded = values.dictionary_encode()
    distinct = [function(value.decode(errors="surrogateescape")) for value in encoded.dictionary.to_pylist()]
    return pa.array(distinct, result).take(encoded.indices)


def _time(text: str) -> int | None:
    try:
        return read_time(text[:-1]) if text.startswith("[") and text.endswith("] ") else None
    except UnreadableLine:
        return None


def _is_visitor(agent: str) -> bool:
    return bool(given(agent)) and "\\" not in agent and not crawler_of(agent)


def _is_own(opening: str, is_own_host: Callable[[str | None], bool]) -> bool | None:
    """None for an opening that may belong to another layout, or hold the start of a line that was cut off."""
    return None if opening.startswith(("#", "{")) or "/" in opening else is_own_host(read_opening(opening)[0])
