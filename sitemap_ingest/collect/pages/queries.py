"""Building blocks of the DuckDB queries that choose and record pages."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

import duckdb
import pyarrow as pa

from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.storage.database import literal
from sitemap_ingest.storage.reader import scan


def open_parts(connection: duckdb.DuckDBPyConnection, name: str, contract: Contract, paths: Sequence[Path]) -> None:
    """Make a view of these stored files, of which there may be none."""
    connection.execute(f"create view {name} as {scan(paths, contract)}")


def register_keys(connection: duckdb.DuckDBPyConnection, name: str, url_keys: Collection[str]) -> None:
    """Make a table with the one column `url_key`."""
    connection.register(name, pa.table({"url_key": pa.array(url_keys, pa.string())}))


def keys_of(connection: duckdb.DuckDBPyConnection, query: str) -> list[str]:
    """Return the values of a query with one column."""
    return [url_key for (url_key,) in connection.execute(query).fetchall()]


def within_prefixes(rows: duckdb.DuckDBPyRelation, scope: Scope) -> duckdb.DuckDBPyRelation:
    """Keep the rows whose `url_key` passes `Scope.has_path`."""

    def has_any(prefixes: Sequence[str]) -> str:
        return " or ".join(f"starts_with(url_key, {literal(prefix)})" for prefix in prefixes) or "false"

    rows = rows.filter(f"not ({has_any(scope.exclude)})")
    return rows.filter(has_any(scope.include)) if scope.include else rows
