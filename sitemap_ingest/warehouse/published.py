"""Read the published warehouse."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from sitemap_ingest.errors import StorageError
from sitemap_ingest.storage.database import Connection, connect, literal
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.marts import table_names
from sitemap_ingest.warehouse.migration.shapes import create_views, is_current
from sitemap_ingest.warehouse.stamp import read_stamp, write_stamp


@contextmanager
def open_published(home: Home) -> Iterator[Connection]:
    """Open the warehouse for reading, also while someone else has it open for writing."""
    address = home.address(home.warehouse)
    if not home.backend.fetch(home.warehouse).exists():
        command = "rebuild" if home.landing.site_ids() else "run"
        raise StorageError(
            f"There is no warehouse at {address}. Make one with `sitemap-audit {command}`, or pass --home."
        )
    with tempfile.TemporaryDirectory(prefix="sitemap-audit-") as scratch:
        try:
            connection = _open(home.warehouse, Path(scratch))
        except (duckdb.Error, OSError) as error:
            raise StorageError(
                f"{address} cannot be opened: {error}. `sitemap-audit rebuild` makes it again."
            ) from error
        with connection:
            yield connection


def _open(path: Path, scratch: Path) -> Connection:
    try:
        connection = connect(path, read_only=True, spill_to=scratch / "spill")
    except (duckdb.IOException, duckdb.ConnectionException):
        # The DuckDB shell and most SQL tools take a write lock by default, and that keeps even readers out.
        path = Path(shutil.copy(path, scratch))
        connection = connect(path, read_only=True)
    if is_current(connection):
        return connection
    # An earlier release built it. Only a build may write, so until the next one it is read through views.
    with connection:
        stamp, names = read_stamp(connection), table_names(connection)
    views = connect(spill_to=scratch / "spill")
    views.execute(f"attach {literal(path)} as stored (read_only)")
    create_views(views, {name: f"stored.{name}" for name in names})
    write_stamp(views, stamp)
    return views
