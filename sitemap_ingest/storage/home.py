"""The folder in which everything is stored."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from sitemap_ingest.storage.imports import Imports
from sitemap_ingest.storage.landing import Landing


@dataclass(frozen=True)
class Home:
    """`landed`, `ledger` and the checkpoint are the source of truth. All else can be made again from them."""

    path: Path

    @property
    def landing(self) -> Landing:
        """The landed audits."""
        return Landing(self.path / "landed")

    @property
    def ledger(self) -> Path:
        """The record of alerts and submissions."""
        return self.path / "ledger"

    @property
    def checkpoint(self) -> Path:
        """The history tables as they were when audits were last pruned."""
        return self.path / "checkpoint.duckdb"

    @property
    def warehouse(self) -> Path:
        """The published file, which analysts open."""
        return self.path / "sitemaps.duckdb"

    @property
    def reports(self) -> Path:
        """The HTML reports."""
        return self.path / "reports"

    @property
    def work(self) -> Path:
        """The writer's private files."""
        return self.path / "work"

    @property
    def watch(self) -> Path:
        """The times at which changes started audits."""
        return self.work / "watch"

    def imports(self, source: str) -> Imports:
        """Return what another source has landed: `logs` or `search_console`."""
        return Imports(self.landing.folder, source)

    def site_ids(self) -> list[str]:
        """Return the sites for which any source has landed data."""
        return sorted({path.parent.name for path in self.landing.folder.glob("*/*") if path.is_dir()})

    def writer_lock(self) -> FileLock:
        """Return the lock of the one process that may build, publish or prune. It ends with that process."""
        self.work.mkdir(parents=True, exist_ok=True)
        return FileLock(self.work / "lock", is_singleton=True, thread_local=False)
