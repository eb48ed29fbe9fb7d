"""Finds the requests that have landed before, in a file that no bookmark fits.

That is an earlier copy of a log that has since grown, or a file made of logs with `cat`, `tail` or `grep`. One equal
line proves nothing, since a crawler can ask two servers the same thing in one second. A run of equal lines does.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

# A run of known lines is a copy once it holds requests from this many different moments.
MOMENTS_THAT_PROVE_A_COPY = 3
COLUMNS = ("fingerprint", "log_key", "line")


@dataclass(frozen=True)
class LandedRequests:
    """Requests of one period. `read` returns their COLUMNS, and is called only if new requests overlap them."""

    first: datetime
    last: datetime
    read: Callable[[], pa.Table]


def period_of(requests: pa.Table) -> tuple[datetime, datetime]:
    """Return the times of the first and last request."""
    first, last = pc.min_max(requests["requested_at"]).as_py().values()
    return first, last


class CopyFilter:
    """Takes the requests of one file, part by part and in order."""

    def __init__(self, landed: Callable[[], list[LandedRequests]]) -> None:
        self._landed = landed
        self._is_within_copy = False

    def new_among(self, requests: pa.Table, *, may_be_earlier_copy: bool) -> pa.Table:
        """Return the requests that have not landed. Of an earlier copy, every one has."""
        known = self._known(requests)
        if not known:
            self._is_within_copy = False
            return requests
        marked = []
        for fingerprint, moment in zip(
            requests["fingerprint"].to_pylist(), requests["requested_at"].cast(pa.int64()).to_pylist(), strict=True
        ):
            known[fingerprint] -= 1
            marked.append((known[fingerprint] >= 0, moment))
        is_new = []
        for is_known, run in groupby(marked, key=lambda mark: mark[0]):
            moments = [moment for _, moment in run]
            self._is_within_copy = is_known and (
                self._is_within_copy
                or len(set(moments)) >= MOMENTS_THAT_PROVE_A_COPY
                or (may_be_earlier_copy and len(moments) == len(marked))
            )
            is_new += [not self._is_within_copy] * len(moments)
        return requests.filter(pa.array(is_new))

    def _known(self, requests: pa.Table) -> Counter[int]:
        """Count the landed lines that equal one of these. Lines further up in the same log are other requests."""
        first, last = period_of(requests)
        known: Counter[int] = Counter()
        for rows in (each.read() for each in self._landed() if each.first <= last and first <= each.last):
            is_further_up = pc.and_(
                pc.equal(rows["log_key"], requests["log_key"][0]), pc.less(rows["line"], requests["line"][0])
            )
            others = rows["fingerprint"].filter(pc.invert(is_further_up))
            known.update(others.filter(pc.is_in(others, requests["fingerprint"])).to_pylist())
        return known
