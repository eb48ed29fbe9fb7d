"""Write files so that a reader sees all of one or none of it."""

from __future__ import annotations

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sitemap_ingest.errors import StorageError

PARTIAL_SUFFIX = ".partial"


@contextmanager
def storage_errors(folder: Path | str) -> Iterator[None]:
    """Turn a full disk or a missing permission into a message."""
    import duckdb

    try:
        yield
    except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise StorageError(
            f"{folder} cannot be used: {error}. "
            "Check the free space and the permissions there, and run again. Nothing stored earlier is lost."
        ) from error


@contextmanager
def partial_file(path: Path) -> Iterator[Path]:
    """Yield an unused path beside this one. A file that is left there is deleted afterwards."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}{PARTIAL_SUFFIX}")
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[Path]:
    """Yield a path to write to, and rename it to `path` if the block succeeds.

    With `durable`, the bytes reach the disk before the name does, so that a power cut cannot leave an empty file.
    """
    with partial_file(path) as partial:
        yield partial
        if durable:
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
        partial.replace(path)


def write_text(path: Path, text: str) -> None:
    """Replace a text file in one step."""
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8")


def copy_file(source: Path, target: Path) -> None:
    """Replace a DuckDB file by a copy of another in one step."""
    with replacing(target) as partial:
        shutil.copyfile(source, partial)
        # If someone wrote to the old file, DuckDB would replay their write-ahead log into the new one.
        target.with_name(f"{target.name}.wal").unlink(missing_ok=True)


def remove_partial_files(folder: Path) -> None:
    """Remove what a killed process left half-written in a folder. The caller holds that folder's lock."""
    for partial in folder.glob(f".*{PARTIAL_SUFFIX}"):
        partial.unlink(missing_ok=True)
