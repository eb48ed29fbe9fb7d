"""Filters out the requests that have landed already, whichever file they came from.

Lines are counted, so their order and their neighbours do not matter. If a line has landed twice and a file has it
three times, one is new.

A crawler may also send the same request twice in a second, to two servers or on both sides of a rotation. So known
lines are dropped only once the file is shown to be a copy: they are of several moments, or they are all of the file's
requests, or all that another file gave.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.collect.logs.landed import LandedLogs, Part, overlapping

MOMENTS_THAT_PROVE_A_COPY = 3


def new_requests(
    parts: Iterable[pa.Table], landed: LandedLogs, above: Callable[[], Iterable[pa.Table]]
) -> Iterator[pa.Table]:
    """Yield the requests of a file that have not landed. The caller lands each table before it takes the next.

    `above` returns the requests before the bookmark at which `parts` begin. It is called only if a line is known.
    """
    passed: list[Part] = []
    doubtful: list[pa.Table] = []
    moments: set[int] = set()
    is_copy = has_new = has_read_above = False
    for requests in filter(len, (_without_known_ids(_as_landed(part, landed), landed) for part in parts)):
        known, has_whole_file = _landed_among(requests, landed)
        if known and not has_read_above:
            passed += (_fingerprints(_as_landed(rows, landed)) for rows in above() if rows.num_rows)
            has_read_above = True
        # The landed lines that stand further up in this file are accounted for.
        for rows in overlapping(passed, requests) if known else ():
            known.subtract(rows["fingerprint"].filter(_are_among(rows, requests)).to_pylist())
        passed.append(_fingerprints(requests))

        is_known = _mark(requests, known, landed.only_published(requests))
        old, new = requests.filter(is_known), requests.filter(pc.invert(is_known))
        if old.num_rows and not is_copy:
            doubtful.append(old)
            moments.update(old["requested_at"].cast(pa.int64()).to_pylist())
            is_copy = has_whole_file or len(moments) >= MOMENTS_THAT_PROVE_A_COPY
        if new.num_rows:
            has_new = True
            yield new
    if has_new and not is_copy:
        yield from doubtful


def _without_known_ids(requests: pa.Table, landed: LandedLogs) -> pa.Table:
    """A request's id needs no further proof. Its lines may differ, and be spread over several files."""
    if requests["request_id"].null_count < requests.num_rows:
        for rows in landed.overlapping(requests):
            requests = requests.filter(pc.invert(pc.is_in(requests["request_id"], rows["request_id"], skip_nulls=True)))
    return requests


def _as_landed(requests: pa.Table, landed: LandedLogs) -> pa.Table:
    """Give a line its earlier fingerprint if it landed with that. Format 2 hashed grep's file name with the line."""
    lines, prefixed = requests["fingerprint"], requests["prefixed_fingerprint"]
    for rows in landed.overlapping(requests) if prefixed.null_count < len(prefixed) else ():
        lines = pc.if_else(pc.is_in(prefixed, rows["fingerprint"]), prefixed, lines)
    return requests.set_column(requests.column_names.index("fingerprint"), "fingerprint", lines)


def _landed_among(requests: pa.Table, landed: LandedLogs) -> tuple[Counter[int], bool]:
    """Count how often each of these lines has landed, and say whether they include all that some file gave."""
    known: Counter[int] = Counter()
    has_whole_file = False
    for rows in landed.overlapping(requests):
        are_shared = _are_among(rows, requests)
        shared, others = rows.filter(are_shared), rows.filter(pc.invert(are_shared))
        known.update(shared["fingerprint"].to_pylist())
        has_whole_file |= pc.any(pc.invert(pc.is_in(shared["item"], others["item"])), min_count=0).as_py()
    return known, has_whole_file


def _mark(requests: pa.Table, known: Counter[int], published: Counter[tuple[object, ...]]) -> pa.Array:
    """Pair each request with a landed line or else a published row, while any is left. Return which found one."""
    if not known and not published:
        return pa.repeat(False, requests.num_rows)
    marks = []
    for line in requests["fingerprint"].to_pylist():
        known[line] -= 1
        marks.append(known[line] >= 0)
    for position, traits in enumerate(LandedLogs.traits(requests) if published else ()):
        if not marks[position]:
            published[traits] -= 1
            marks[position] = published[traits] >= 0
    return pa.array(marks)


def _are_among(rows: pa.Table, requests: pa.Table) -> pa.Array:
    return pc.is_in(rows["fingerprint"], requests["fingerprint"])


def _fingerprints(requests: pa.Table) -> Part:
    rows = requests.select(["fingerprint"])
    return Part.of(requests, lambda: rows)
