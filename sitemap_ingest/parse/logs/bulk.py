"""Reads the ordinary lines of the combined layout as columns, which is many times faster than one by one.

Splitting at quotes gives the same parts for nearly every line:

    192.0.2.7 - - [05/Mar/2024:11:00:00 +0100] "GET / HTTP/1.1" 200 512 "-" "Firefox" "198.51.100.1"
    0                                           1              2         3 4 5       6

Any unusual line is left to the line-by-line reader, so both ways of reading give the same result.
"""

from __future__ import annotations

from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.contracts.contract import FLAG, INTEGER, TEXT, record
from sitemap_ingest.parse.logs.columns import for_each, times_by_hour
from sitemap_ingest.parse.logs.fields import UnreadableLine, crawler_of, given, read_authority, read_time
from sitemap_ingest.parse.logs.lines import FILE_NAME_PREFIX
from sitemap_ingest.parse.logs.requests import REQUESTS, HostFilter, fingerprint
from sitemap_ingest.parse.logs.text_layouts import read_forwarded, read_opening

_PARTS = 7
_TIME_BYTES = len("[05/Mar/2024:11:00:00 +0100] ")
_OPENING_WITHOUT_HOST = r"^[0-9a-f.:]+ - - $"
_STATUS_AND_SIZE = r"^ [1-9]\d\d [\d-]+ $"
_PLAIN_REQUEST = r"^[A-Z]+ /[!-\[\]-~]* HTTP/[\d.]+$"
_VISITOR = ""


class Bulk(NamedTuple):
    """The crawlers' requests, the times of all the site's lines, and the positions of the lines that were not read."""

    requests: pa.Table
    times: pa.Array
    left_over: pa.Array


def read_in_bulk(lines: pa.Array, first_number: int, is_own: HostFilter) -> Bulk:
    """Read the ordinary lines. `left_over` holds the positions of the others."""
    split = pc.split_pattern(lines, '"', max_splits=_PARTS - 1)
    is_whole = pc.equal(pc.list_value_length(split), _PARTS)
    starts = split.offsets[:-1].filter(is_whole)

    def part(number: int, where: pa.Array | None = None) -> pa.Array:
        return split.values.take(pc.add(starts if where is None else starts.filter(where), number))

    front = part(0)
    openings = pc.binary_slice(front, 0, -_TIME_BYTES)
    times = times_by_hour(pc.binary_slice(front, -_TIME_BYTES), len("[05/Mar/2024:11:"), _time)
    are_own, crawlers = _are_own(openings, is_own), for_each(part(5), _crawler, TEXT)
    is_read = pc.and_(pc.match_substring_regex(part(2), _STATUS_AND_SIZE), pc.equal(part(4), b" "))
    is_read = pc.and_(is_read, pc.less(pc.binary_slice(part(6), 0, 1), b"A"))
    for column in (times, are_own, crawlers):
        is_read = pc.and_(is_read, column.is_valid())
    is_wanted = pc.and_kleene(is_read, pc.and_(are_own, pc.not_equal(crawlers, _VISITOR)))
    is_plain = pc.match_substring_regex(part(1, is_wanted), _PLAIN_REQUEST)
    is_read, is_wanted = (pc.replace_with_mask(mask, is_wanted, is_plain) for mask in (is_read, is_wanted))

    positions = pc.indices_nonzero(is_whole).filter(is_wanted).cast(INTEGER)
    words = pc.split_pattern(part(1, is_wanted).cast(TEXT), " ")
    origins = for_each(openings.filter(is_wanted), _origin, record(host=TEXT, port=INTEGER, client=TEXT))
    forwarded = for_each(part(6, is_wanted), read_forwarded, TEXT)
    requests = {
        "line": pc.add(positions, first_number),
        "fingerprint": [fingerprint(line) for line in lines.take(positions).to_pylist()],
        "requested_at": times.filter(is_wanted),
        "crawler": crawlers.filter(is_wanted),
        "status": pc.binary_slice(part(2, is_wanted), 1, 4).cast(INTEGER),
        "clients": pc.binary_join_element_wise(forwarded, origins.field("client"), ","),
        "method": pc.list_element(words, 0),
        "scheme": pa.nulls(len(positions), TEXT),
        "host": origins.field("host"),
        "port": origins.field("port"),
        "target": pc.list_element(words, 1),
        "request_id": pa.nulls(len(positions), TEXT),
        "prefixed_fingerprint": pa.nulls(len(positions), INTEGER),
    }
    left_over = pc.indices_nonzero(pc.invert(pc.replace_with_mask(is_whole, is_whole, is_read)))
    return Bulk(pa.table(requests, schema=REQUESTS), times.filter(pc.and_(is_read, are_own)), left_over)


def _time(text: str) -> int | None:
    try:
        return read_time(text[:-1]) if text.startswith("[") and text.endswith("] ") else None
    except UnreadableLine:
        return None


def _crawler(agent: str) -> str | None:
    """Return the crawler's name or _VISITOR. Return None if the agent is missing or may hold an escaped quote."""
    return (crawler_of(agent) or _VISITOR) if given(agent) and "\\" not in agent else None


def _are_own(openings: pa.Array, is_own: HostFilter) -> pa.Array:
    """Whether the text before each time names a host of the site. NULL if it looks unlike the combined layout."""

    def judge(opening: str) -> bool | None:
        is_odd = opening.lstrip().startswith(("#", "{")) or "/" in opening or not opening.isprintable()
        return None if is_odd or FILE_NAME_PREFIX.match(opening.encode()) else is_own(*_origin(opening)[:2])

    has_no_host = pc.match_substring_regex(openings, _OPENING_WITHOUT_HOST)
    may_have_host = pc.invert(has_no_host)
    return pc.replace_with_mask(has_no_host, may_have_host, for_each(openings.filter(may_have_host), judge, FLAG))


def _origin(opening: str) -> tuple[str | None, int | None, str]:
    authority, client = read_opening(opening)
    return *read_authority(authority), client
