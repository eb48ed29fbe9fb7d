"""Turn a column of a log's bytes into values, with as few calls of Python as possible."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.contracts.contract import INTEGER
from sitemap_ingest.parse.logs.fields import SECOND


def for_each(values: pa.Array, function: Callable[[str], object], result: pa.DataType) -> pa.Array:
    """Apply a function once to each distinct value."""
    encoded = values.dictionary_encode()
    distinct = [function(value.decode(errors="surrogateescape")) for value in encoded.dictionary.to_pylist()]
    return pa.array(distinct, result).take(encoded.indices)


def times_by_hour(texts: pa.Array, start: int, read: Callable[[str], int | None]) -> pa.Array:
    """Parse times whose minutes begin at `start`. For 11:07:09, `read` parses 11:00:00 once, and Arrow adds 07:09."""
    seconds = pc.index_in(pc.binary_slice(texts, start, start + 5), _seconds_of_an_hour()).cast(INTEGER)
    hours = for_each(pc.binary_replace_slice(texts, start, start + 5, b"00:00"), read, INTEGER)
    return pc.add(hours, pc.multiply(seconds, SECOND))


@cache
def _seconds_of_an_hour() -> pa.Array:
    return pa.array([f"{second // 60:02}:{second % 60:02}" for second in range(3600)], pa.binary())
