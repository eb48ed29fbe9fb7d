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
from sitemap_ingest.warehouse.marts import table_names

Row = dict[str, Any]


class Tables:
    """The published tables under their own names. Those that are not to be had are empty."""

    def __init__(self, connection: Connection, names: frozenset[str], site_id: str | None = None) -> None:
        self._connection = connection
        self.names = names
        self.site_id = site_id  # None for an audit that is in no warehouse

    def rows(self, query: str, **parameters: object) -> list[Row]:
        """Run a file of `queries/`. Each bounds its own rows, so that no site can make a page large."""
        result = self._connection.execute(_read(query), parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def row(self, query: str, **parameters: object) -> Row:
        """Run a query that gives exactly one row."""
        (row,) = self.rows(query, **parameters)
        return row


class Warehouse:
    """Shows the warehouse one site at a time, behind temporary views."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._names = frozenset(table_names(connection))
        self.sites = Tables(connection, self._names).rows("sites")
        catalog = connection.execute("select current_database()").fetchall()[0][0].replace('"', '""')
        for name, contract in PUBLISHED_TABLES.items():
            if name in self._names:
                rows = f"""select * from "{catalog}".main.{name} where site_id = getvariable('site_id')"""
                connection.execute(f"create or replace temp view {name} as {rows}")
            else:
                connection.register(name, contract.table())

    def site(self, site_id: str) -> Tables:
        """Return a site's tables. They are good until the next call."""
        self._connection.execute("set variable site_id = ?", [site_id])
        return Tables(self._connection, self._names, site_id)


@contextmanager
def in_memory(tables: Mapping[str, pa.Table]) -> Iterator[Tables]:
    """Query the tables of one audit. A column that a table lacks is NULL."""
    with TemporaryDirectory(prefix="sitemap-audit-") as scratch, connect(spill_to=Path(scratch)) as connection:
        for name, contract in PUBLISHED_TABLES.items():
            table = tables.get(name, contract.table())
            for field in contract.schema:
                if field.name not in table.column_names:
                    table = table.append_column(field, pa.nulls(table.num_rows, field.type))
            connection.register(name, table)
        yield Tables(connection, frozenset(tables))


@cache
def _read(query: str) -> str:
    return (Path(__file__).parent / "queries" / f"{query}.sql").read_text(encoding="utf-8")
