"""One site's tables, and the queries in `queries/` that sum them up for a page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.storage.database import Connection, connect
from sitemap_ingest.storage.reader import sql_types
from sitemap_ingest.warehouse.marts import table_names

Row = dict[str, Any]

_QUERIES = Path(__file__).parent / "queries"


class Tables:
    """The published tables under their own names, and what `queries/shared.sql` derives from them."""

    def __init__(self, connection: Connection, names: frozenset[str], site_id: str | None = None) -> None:
        self._connection = connection
        self.names = names  # of the tables that were stored, as against empty ones and stand-ins
        self.site_id = site_id  # None for an audit that is in no warehouse
        self.run("shared")

    def run(self, query: str, **parameters: object) -> None:
        """Run a file of `queries/` that makes tables. Only its last statement can take parameters."""
        self._connection.execute(_read(query), parameters)

    def arrow(self, query: str) -> pa.Table:
        """Return the result of a query with many rows."""
        return self._connection.sql(_read(query)).to_arrow_table()

    def rows(self, query: str, **parameters: object) -> list[Row]:
        """Return a query's rows. Each query bounds them, so that no site can make a page large."""
        return _rows(self._connection.execute(_read(query), parameters))

    def row(self, query: str, **parameters: object) -> Row:
        """Run a query that gives exactly one row."""
        (row,) = self.rows(query, **parameters)
        return row


class Warehouse:
    """Shows the warehouse one site at a time, behind temporary views."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._names = frozenset(table_names(connection))
        catalog = connection.execute("select current_database()").fetchall()[0][0].replace('"', '""')
        # Until a site is chosen, the views hold all sites.
        condition = "getvariable('site_id') is null or site_id = getvariable('site_id')"
        _create_views(connection, {name: f'"{catalog}".main.{name} where {condition}' for name in self._names})
        self.sites = _rows(connection.execute(_read("sites")))

    def site(self, site_id: str) -> Tables:
        """Return a site's tables. They are good until the next call."""
        self._connection.execute("set variable site_id = ?", [site_id])
        return Tables(self._connection, self._names, site_id)


@contextmanager
def in_memory(tables: Mapping[str, pa.Table]) -> Iterator[Tables]:
    """Query the tables of one audit."""
    with TemporaryDirectory(prefix="sitemap-audit-") as scratch, connect(spill_to=Path(scratch)) as connection:
        for name, table in tables.items():
            connection.register(f"given_{name}", table)
        _create_views(connection, {name: f"given_{name}" for name in tables})
        yield Tables(connection, frozenset(tables))


def _create_views(connection: Connection, stored: Mapping[str, str]) -> None:
    """Give every published table today's columns, though an earlier release stored it or a caller assembled it.

    A table that was not stored is its query in `stand_ins/`, or else empty.
    """
    stand_ins = {path.stem: f"({_read(f'stand_ins/{path.stem}')})" for path in (_QUERIES / "stand_ins").glob("*.sql")}
    sources = stand_ins | dict(stored)
    # Stand-ins come last, as they read the other tables.
    for name in sorted(PUBLISHED_TABLES, key=stand_ins.__contains__):
        contract = PUBLISHED_TABLES[name]
        if name not in sources:
            connection.register(name, contract.table())
            continue
        present, types = connection.sql(f"from {sources[name]}").columns, sql_types(contract)
        columns = ", ".join(
            f'"{each.name}"' if each.name in present else f'({each.backfill})::{types[each.name]} as "{each.name}"'
            for each in contract.columns
        )
        connection.execute(f"create or replace temp view {name} as select {columns} from {sources[name]}")
    connection.execute(_read("last_days"))


def _rows(result: Connection) -> list[Row]:
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


@cache
def _read(query: str) -> str:
    return (_QUERIES / f"{query}.sql").read_text(encoding="utf-8")
