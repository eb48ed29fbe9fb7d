"""A long backlog takes several runs, and in a bucket each may start on an empty disk. So a run hands its marts on."""

from __future__ import annotations

import hashlib
from pathlib import Path

from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.state import read_state


def hand_over(home: Home, private: Path, fingerprint: str) -> None:
    """Store marts that are sound and unfinished. A folder has them already."""
    if home.backend.is_remote:
        home.backend.confirm(home.writer_lock)
        home.backend.store_database(private, _path(home, fingerprint))


def handed_over(home: Home, fingerprint: str) -> Path | None:
    """Return the stored marts that began with today's warehouse, checkpoint and project."""
    return path if (path := _path(home, fingerprint)) in _stored(home) else None


def has_handover(home: Home) -> bool:
    """Whether a run has left further passes to the next. It needs no lock."""
    return bool(_stored(home))


def delete_handovers(home: Home) -> None:
    """Delete all stored marts."""
    home.backend.delete(_stored(home))


def _stored(home: Home) -> list[Path]:
    folder = home.work / "handover"
    return [folder / name for name in home.backend.listing(folder).files]


def _path(home: Home, fingerprint: str) -> Path:
    state = read_state(home)
    origin = hashlib.sha256(repr((state.base, state.base_checkpoint, fingerprint)).encode()).hexdigest()[:16]
    return home.work / "handover" / f"{origin}.duckdb"
