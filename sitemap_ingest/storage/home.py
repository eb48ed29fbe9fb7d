"""The folder or the bucket in which everything is stored."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from sitemap_ingest.storage.backend import DISK, Backend
from sitemap_ingest.storage.imports import Imports
from sitemap_ingest.storage.landing import Landing
from sitemap_ingest.storage.ledger import Ledger
from sitemap_ingest.storage.places import open_place


@dataclass(frozen=True)
class Home:
    """`landed`, `ledger` and the checkpoint are the source of truth. All else can be made again from them."""

    path: Path  # for a bucket, its cache
    backend: Backend = DISK

    @classmethod
    def at(cls, place: str | os.PathLike[str]) -> Home:
        """Return the home in a folder, or at an address such as s3://bucket/prefix."""
        return cls(*open_place(place))

    def address(self, path: Path | None = None) -> str:
        """Return what users call the home, or one of its files."""
        return self.backend.address(path or self.path)

    @property
    def landing(self) -> Landing:
        """The landed audits."""
        return Landing(self.path / "landed", backend=self.backend)

    @property
    def ledger(self) -> Ledger:
        """The record of alerts and submissions."""
        return Ledger(self.path / "ledger", self.backend)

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
        """The writer's private files, and what one run leaves for the next."""
        return self.path / "work"

    @property
    def writer_lock(self) -> Path:
        """The lock of the one process that may build, publish or prune."""
        return self.work / "lock"

    @property
    def watch(self) -> Path:
        """The times at which changes started audits."""
        return self.work / "watch"

    def imports(self, source: str) -> Imports:
        """Return what another source has landed: `logs` or `search_console`."""
        return Imports(self.landing.folder, source, self.backend)

    def site_ids(self) -> list[str]:
        """Return the sites for which any source has landed data."""
        return [site_id for site_id, sources in self.landing.sources().items() if sources]

    def has_warehouse(self) -> bool:
        """Whether anything has been published."""
        return self.backend.entry(self.warehouse) is not None
