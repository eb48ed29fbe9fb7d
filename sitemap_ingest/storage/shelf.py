"""What one source has landed. It is immutable, and the source of truth.

landed/<site>/<source>/<time>.json   a manifest, written last: data without one does not exist

The id of a manifest is `<site>/<time>`, so a site's ids sort by time.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from sitemap_ingest.errors import StorageError
from sitemap_ingest.storage.backend import DISK, Backend
from sitemap_ingest.storage.reader import DamagedFileError

FORMAT_VERSION = 3
SET_ASIDE = ".rejected"
_TIME_FORMAT = "%Y%m%dT%H%M%S.%fZ"


class UnknownFormatError(StorageError):
    """Data was written by a later version."""


@dataclass(frozen=True)
class Shelf:
    """The manifests of one source, for all sites."""

    folder: Path
    source: str
    backend: Backend = DISK

    def sources(self) -> dict[str, Sequence[str]]:
        """Return, for each site, the sources for which it has a folder."""
        site_ids = self.backend.listing(self.folder).folders
        listings = self.backend.each(self.backend.listing, (self.folder / site_id for site_id in site_ids))
        return {site_id: listing.folders for site_id, listing in zip(site_ids, listings, strict=True)}

    def site_ids(self) -> list[str]:
        """Return the sites that have a folder for this source."""
        return [site_id for site_id, sources in self.sources().items() if self.source in sources]

    def ids(self, site_id: str) -> list[str]:
        """Return what has landed for a site, oldest first."""
        return [f"{site_id}/{path.stem}" for path in self._manifests(site_id, ".json")]

    def ids_by_site(self) -> dict[str, list[str]]:
        """Return what has landed for every site."""
        site_ids = self.site_ids()
        return dict(zip(site_ids, self.backend.each(self.ids, site_ids), strict=True))

    def next_id(self, site_id: str) -> str:
        """Return an id for what lands now. It sorts last even when the clocks of two workers disagree."""
        after_the_last = [started(last) + timedelta(microseconds=1) for last in self.ids(site_id)[-1:]]
        return f"{site_id}/{max([datetime.now(UTC), *after_the_last]):{_TIME_FORMAT}}"

    def set_aside(self, landed_id: str) -> str:
        """Rename the manifest of broken data, so that no build reads it, and return the new name."""
        manifest = self._manifest(landed_id)
        self.backend.rename(manifest, renamed := manifest.with_suffix(SET_ASIDE))
        return self.backend.address(renamed)

    def set_aside_ids(self, site_ids: Sequence[str] | None = None) -> dict[str, float]:
        """Return the ids that were set aside, with the Unix time when that happened."""
        found = self.backend.each(lambda site_id: self._manifests(site_id, SET_ASIDE), site_ids or self.site_ids())
        entries = {path: self.backend.entry(path) for paths in found for path in paths}
        return {f"{path.parent.parent.name}/{path.stem}": entry.changed_at for path, entry in entries.items() if entry}

    def _manifests(self, site_id: str, suffix: str) -> list[Path]:
        folder = self.folder / site_id / self.source
        return [
            folder / name for name in self.backend.listing(folder).files if name[0].isdigit() and name.endswith(suffix)
        ]

    def _read_manifest(self, landed_id: str, *required: str) -> dict[str, Any]:
        path = self.backend.fetch(self._manifest(landed_id), is_immutable=True)
        name = self.backend.address(path)
        try:
            manifest = dict(json.loads(path.read_text(encoding="utf-8")))
            if manifest["format_version"] > FORMAT_VERSION:
                raise UnknownFormatError(f"{name} was written by a later sitemap-audit. Upgrade this installation.")
            return manifest | {key: manifest[key] for key in required}
        except (ValueError, KeyError, TypeError, FileNotFoundError) as error:
            raise DamagedFileError(f"The manifest {name} is damaged: {error!r}.") from error

    def _write_manifest(self, landed_id: str, **content: object) -> None:
        text = json.dumps({"format_version": FORMAT_VERSION, **content}, default=str)
        self.backend.write_text(self._manifest(landed_id), text, is_immutable=True)

    def _manifest(self, landed_id: str) -> Path:
        site_id, _, time = landed_id.rpartition("/")
        return self.folder / site_id / self.source / f"{time}.json"


def site_of(landed_id: str) -> str:
    """Return the site of an audit or an import."""
    return landed_id.rpartition("/")[0]


def started(landed_id: str) -> datetime:
    """Return when an audit or an import began."""
    return datetime.strptime(landed_id.rpartition("/")[2], _TIME_FORMAT).replace(tzinfo=UTC)
