"""The requests and bookmarks that a site has landed so far, including those of the import in progress."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from functools import cached_property, partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.collect.logs.bookmarks import Bookmark, Bookmarks
from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.logs import LOG_BOOKMARKS, LOG_HOURS, LOG_REQUESTS
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.reader import DamagedFileError, read_rows
from sitemap_ingest.storage.rows import RowStore

ROWS_IN_A_PART = 100_000

# What tells requests apart in the warehouse, which has no fingerprints. The URL is left out, since masks change.
_TRAITS = ("requested_at", "crawler", "status")


@dataclass(frozen=True)
class Part:
    """Requests of one period. `read` returns them, and is called only if other requests overlap that period."""

    first: datetime
    last: datetime
    read: Callable[[], pa.Table]

    @classmethod
    def of(cls, requests: pa.Table, read: Callable[[], pa.Table]) -> Part:
        """Return the part that spans these requests."""
        return cls(*_period_of(requests), read)


def overlapping(parts: Iterable[Part], requests: pa.Table) -> Iterator[pa.Table]:
    """Yield the rows of each part whose period overlaps that of these requests."""
    first, last = _period_of(requests)
    return (part.read() for part in parts if part.first <= last and first <= part.last)


class LandedLogs:
    """Buffers new rows into large parts, because a CDN delivers thousands of small logs. The caller holds the lock."""

    def __init__(self, home: Home, site_id: str, store: RowStore) -> None:
        self.bookmarks = Bookmarks()
        self._home = home
        self._site_id = site_id
        self._imports = imports = home.imports("logs")
        self._store = store
        self._stored: list[Part] = []
        self._waiting_requests: list[Part] = []
        self._waiting: dict[Contract, list[pa.Table]] = defaultdict(list)
        self._waiting_rows = 0
        self._earlier: dict[str, list[Part] | None] = {}  # the imports that have been read. None if damaged
        for row in read_rows(imports.earlier_parts(site_id, LOG_BOOKMARKS), LOG_BOOKMARKS).to_pylist():
            self.bookmarks.add(Bookmark(**row))

    def set_aside_ids(self) -> list[str]:
        """Return the site's imports that a build has set aside."""
        return sorted(self._imports.set_aside_ids([self._site_id]))

    def overlapping(self, requests: pa.Table) -> Iterator[pa.Table]:
        """Yield the requests of the same period that have landed or are about to."""
        first, last = _period_of(requests)
        ids = (each for each, span in self._periods.items() if not span or (span[0] <= last and first <= span[1]))
        earlier = [part for import_id in ids for part in self._parts_of(import_id)]
        return overlapping([*earlier, *self._stored, *self._waiting_requests], requests)

    def only_published(self, requests: pa.Table) -> Counter[tuple[object, ...]]:
        """Count the `traits` of the published requests of the same period whose import is damaged or lost.

        Call `overlapping` first, which finds the damaged ones.
        """
        return Counter(traits for rows in overlapping(self._only_published, requests) for traits in self.traits(rows))

    @staticmethod
    def traits(requests: pa.Table) -> Iterator[tuple[object, ...]]:
        """Yield the time, crawler and status of each request."""
        return zip(*(requests[name].to_pylist() for name in _TRAITS), strict=True)

    def add(self, contract: Contract, rows: pa.Table) -> None:
        """Append rows to a table."""
        if not rows.num_rows:
            return
        self._waiting[contract].append(rows)
        self._waiting_rows += rows.num_rows
        if contract is LOG_REQUESTS:
            self._waiting_requests.append(Part.of(rows, lambda: rows))
        if self._waiting_rows >= ROWS_IN_A_PART:
            self.flush()

    def add_bookmark(self, bookmark: Bookmark) -> None:
        """Record how far a file has been read."""
        self.bookmarks.add(bookmark)
        self.add(LOG_BOOKMARKS, LOG_BOOKMARKS.table([asdict(bookmark)]))

    def flush(self) -> None:
        """Write the rows that are waiting."""
        for contract, tables in self._waiting.items():
            self._store.add(contract, rows := pa.concat_tables(tables))
            if contract is LOG_REQUESTS:
                self._stored.append(Part.of(rows, partial(_read, self._store.parts(contract)[-1])))
        self._waiting.clear()
        self._waiting_requests, self._waiting_rows = [], 0

    @cached_property
    def _periods(self) -> dict[str, tuple[datetime, datetime] | None]:
        """The hours that each earlier import spans, if it says. They spare us reading the requests of other times."""

        def period(import_id: str) -> tuple[datetime, datetime] | None:
            hours = read_rows(self._imports.sound_parts(import_id, LOG_HOURS), LOG_HOURS)["hour"].to_pylist()
            return (min(hours), max(hours) + timedelta(hours=1)) if hours else None

        ids = self._imports.ids(self._site_id)
        return dict(zip(ids, self._home.backend.each(period, ids), strict=True))

    def _parts_of(self, import_id: str) -> list[Part]:
        """Return the requests of an earlier import. A damaged one must not keep new ones from landing."""
        if import_id not in self._earlier:
            try:
                paths = self._imports.parts(import_id, LOG_REQUESTS)
                self._earlier[import_id] = [Part.of(_read(path), partial(_read, path)) for path in paths]
            except DamagedFileError:
                self._earlier[import_id] = None
                vars(self).pop("_only_published", None)
        return self._earlier[import_id] or []

    @cached_property
    def _only_published(self) -> list[Part]:
        import duckdb

        from sitemap_ingest.storage.database import connect

        query = f"select {', '.join(_TRAITS)} from crawler_requests where site_id = ? and import_id not in (from sound)"
        sound = [each for each in self._periods if self._earlier.get(each, ()) is not None]
        for database in filter(
            Path.exists, map(self._home.backend.fetch, (self._home.warehouse, self._home.checkpoint))
        ):
            with suppress(duckdb.Error), connect(database, read_only=True) as connection:
                connection.register("sound", pa.table({"id": pa.array(sound, pa.string())}))
                rows = connection.sql(query, params=[self._site_id]).to_arrow_table()
                break
        else:
            return []
        return [Part.of(rows, lambda: rows)] if rows.num_rows else []


def _period_of(requests: pa.Table) -> tuple[datetime, datetime]:
    first, last = pc.min_max(requests["requested_at"]).as_py().values()
    return first, last


def _read(path: Path) -> pa.Table:
    return read_rows([path], LOG_REQUESTS, ("item", "requested_at", "fingerprint", "request_id"))
