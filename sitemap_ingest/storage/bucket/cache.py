"""The local copies of a bucket's files. Beside each is a note of its version, valid while it is untouched."""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from sitemap_ingest.storage.backend import Version

_SUFFIX = ".version"
_SECONDS_UNUSED = 7 * 24 * 3600


def cached_version(path: Path) -> Version:
    """Return the version that a copy holds, or None if it is missing or has been changed."""
    with suppress(FileNotFoundError, ValueError, TypeError):
        version, *marks = json.loads(_note(path).read_bytes())
        if marks == _marks(path):
            _note(path).touch()
            return str(version)
    return None


def keep(partial: Path, path: Path, version: str) -> None:
    """Make a file the copy of this version."""
    with partial.open("rb+") as written:
        os.fsync(written.fileno())
    note = json.dumps([version, *_marks(partial)])
    # If someone wrote to an old copy of a database, DuckDB would replay their log into the new one.
    path.with_name(f"{path.name}.wal").unlink(missing_ok=True)
    partial.replace(path)
    _note(path).write_text(note, encoding="utf-8")


def drop(path: Path) -> None:
    """Delete a copy, if there is one."""
    path.unlink(missing_ok=True)
    _note(path).unlink(missing_ok=True)


def drop_unused(folder: Path) -> None:
    """Delete the copies that nothing has asked for in a week."""
    for note in folder.rglob(f".*{_SUFFIX}"):
        with suppress(FileNotFoundError):
            if time.time() - note.stat().st_mtime > _SECONDS_UNUSED:
                drop(note.with_name(note.name[1:].removesuffix(_SUFFIX)))


def _note(path: Path) -> Path:
    return path.with_name(f".{path.name}{_SUFFIX}")


def _marks(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]
