"""Run the queries in `queries/`, which summarize a site's tables for its report.

DuckDB needs about half a second to plan all the queries, however small the site is. So each query runs once for a
batch of sites and returns a `site_id` column, and a site's report takes its own rows from the result.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.storage.scratch import scratch_database
from sitemap_ingest.warehouse.migration.shapes import create_views

Row = dict[str, Any]

# A batch's results are held in memory. A site with more rows than this is a batch of its own.
MAX_BATCH_ROWS = 50_000
MAX_BATCH_SITES = 100

_QUERIES = Path(__file__).parent / "queries"
# The `site_id` that the tables of a one-shot audit are given.
_NO_SITE = ""
# The range changes no result. It lets DuckDB skip the row groups of other sites.
_IS_IN_BATCH = """
    site_id between list_min(getvariable('site_ids')) and list_max(getvariable('site_ids'))
    and list_contains(getvariable('site_ids'), site_id)
"""


class _Batch:
    """The query results of some sites. Each query runs when the first site needs it."""

    def __init__(self, connection: Connection, site_ids: Sequence[str]) -> None:
        self._connection = connection
        self._has_run: set[str] = set()
        self._arrow: dict[str, pa.Table] = {}
        self._rows: dict[str, defaultdict[str, list[Row]]] = {}
        _select_sites(connection, site_ids)
        codes = Project().seed("finding_codes")
        for name, flag in (("invalid_lastmod_codes", "invalid_field"), ("loss_codes", "is_loss")):
            connection.execute(f"set variable {name} = ?", [[code["code"] for code in codes if code[flag]]])
        self.run("shared", {})

    def run(self, query: str, parameters: Mapping[str, object]) -> None:
        if query not in self._has_run:
            self._connection.execute(_read(query), parameters)
            self._has_run.add(query)

    def arrow(self, query: str, site_id: str) -> pa.Table:
        if query not in self._arrow:
            self._arrow[query] = self._connection.sql(_read(query)).to_arrow_table()
        return self._arrow[query].filter(pc.field("site_id") == site_id).drop_columns("site_id")

    def rows(self, query: str, site_id: str) -> list[Row]:
        if query not in self._rows:
            self._rows[query] = defaultdict(list)
            for row in _fetch(self._connection, query):
                self._rows[query][row["site_id"]].append(row)
        return self._rows[query][site_id]


class Tables:
    """One site's query results. The queries read the published tables and what `queries/shared.sql` derives."""

    def __init__(self, batch: _Batch, names: frozenset[str], site_id: str) -> None:
        self._batch = batch
        self.names = names  # the tables that the audit has, since a caller may assemble one from only some
        self.site_id = site_id  # empty for a one-shot audit

    def run(self, query: str, **parameters: object) -> None:
        """Run a query file that creates tables, once per batch. Only its last statement can take parameters."""
        self._batch.run(query, parameters)

    def arrow(self, query: str) -> pa.Table:
        """Return the site's rows of a query that has many."""
        return self._batch.arrow(query, self.site_id)

    def rows(self, query: str) -> list[Row]:
        """Return the site's rows of a query. Each query limits its rows per site, which bounds the report's size."""
        return self._batch.rows(query, self.site_id)

    def row(self, query: str) -> Row | None:
        """Return the site's row of a query that has at most one per site."""
        return next(iter(self.rows(query)), None)


class Warehouse:
    """The published warehouse, behind temporary views that show only the sites of the current batch."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        catalog = connection.execute("select current_database()").fetchall()[0][0].replace('"', '""')
        _select_sites(
            connection, [site_id for (site_id,) in connection.execute("select site_id from sites").fetchall()]
        )
        for name in PUBLISHED_TABLES:
            connection.execute(
                f'create or replace temp view {name} as from "{catalog}".main.{name} where {_IS_IN_BATCH}'
            )
        connection.execute(_read("site_views"))
        self.sites = _fetch(connection, "sites")

    def tables(self, site_ids: Sequence[str]) -> Iterator[Tables]:
        """Yield the tables of each of these sites. Each is valid until the next is taken."""
        for batch_ids in self._batches(site_ids):
            batch = _Batch(self._connection, batch_ids)
            yield from (Tables(batch, frozenset(PUBLISHED_TABLES), site_id) for site_id in batch_ids)

    def _batches(self, site_ids: Sequence[str]) -> list[list[str]]:
        _select_sites(self._connection, site_ids)
        sizes = {row["site_id"]: row["row_count"] for row in _fetch(self._connection, "sizes")}
        batches: list[list[str]] = []
        row_count = 0
        for site_id in site_ids:
            size = sizes.get(site_id, 0)
            if not batches or row_count + size > MAX_BATCH_ROWS or len(batches[-1]) == MAX_BATCH_SITES:
                batches.append([])
                row_count = 0
            batches[-1].append(site_id)
            row_count += size
        return batches


@contextmanager
def in_memory(tables: Mapping[str, pa.Table]) -> Iterator[Tables]:
    """Query the tables of a one-shot audit."""
    # An `Audit` that a caller assembled has no `audits`. It counts as complete if it has verdicts and no unread file.
    is_read = "sources" not in tables or tables["sources"]["error_class"].null_count == tables["sources"].num_rows
    is_complete = is_read and not tables.keys().isdisjoint(("findings", "causes"))
    given = {"audits": pa.table({"is_complete": [is_complete]}), **tables}
    with scratch_database() as connection:
        for name, table in given.items():
            connection.register(f"given_{name}", table.select([c for c in table.column_names if c != "site_id"]))
        create_views(connection, {name: f"(select *, '{_NO_SITE}' as site_id from given_{name})" for name in given})
        connection.execute(_read("site_views"))
        yield Tables(_Batch(connection, [_NO_SITE]), frozenset(tables), _NO_SITE)


def _select_sites(connection: Connection, site_ids: Sequence[str]) -> None:
    connection.execute("set variable site_ids = ?::varchar[]", [list(site_ids)])


def _fetch(connection: Connection, query: str) -> list[Row]:
    result = connection.execute(_read(query))
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


@cache
def _read(query: str) -> str:
    return (_QUERIES / f"{query}.sql").read_text(encoding="utf-8")
