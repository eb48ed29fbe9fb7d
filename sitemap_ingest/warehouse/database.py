"""Open DuckDB the way every stage needs it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import duckdb

Connection = duckdb.DuckDBPyConnection

# Work beyond the memory limit spills to disk. dbt_project/profiles.yml sets the same.
SETTINGS: dict[str, Any] = {
    "memory_limit": "1GB",
    "autoinstall_known_extensions": False,
}


def connect(database: Path | None = None, *, read_only: bool = False, spill_to: Path | None = None) -> Connection:
    """Open a file, or a database in memory, with bounded memory and times in UTC."""
    settings = SETTINGS | ({"temp_directory": str(spill_to)} if spill_to else {})
    connection = duckdb.connect(database or ":memory:", read_only=read_only, config=settings)
    connection.execute("set timezone = 'UTC'; set enable_progress_bar = false")
    return connection


def literal(text: object) -> str:
    """Quote text for the places where DuckDB takes no parameter."""
    return "'" + str(text).replace("'", "''") + "'"
