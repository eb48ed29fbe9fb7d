"""The landed audits, which are immutable and the source of truth.

landed/<site>/audits/<time>.json    the manifest, written last: an audit without one does not exist
landed/<site>/rows/*.parquet        the rows, named by content and shared between the site's audits
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from sitemap_ingest.errors import StorageError
from sitemap_ingest.storage.audits import AuditStore, StoredAudit
from sitemap_ingest.storage.files import remove_partial_files, write_text

FORMAT_VERSION = 1
_TIME_FORMAT = "%Y%m%dT%H%M%S.%fZ"
_SET_ASIDE = ".rejected"


class UnknownFormatError(StorageError):
    """Data was written by a later version."""


@dataclass(frozen=True)
class Landing:
    """The folder of landed audits. An audit's id is `<site>/<time>`, so a site's ids sort by time."""

    folder: Path

    def site_ids(self) -> list[str]:
        """Return the sites that have a folder."""
        return sorted(path.parent.name for path in self.folder.glob("*/audits"))

    def audit_ids(self, site_id: str) -> list[str]:
        """Return a site's audits, oldest first."""
        return sorted(f"{site_id}/{path.stem}" for path in (self.folder / site_id / "audits").glob("[0-9]*.json"))

    def open(self, audit_id: str) -> StoredAudit:
        """Read an audit's manifest."""
        path = self._manifest(audit_id)
        site_id = path.parent.parent.name
        try:
            manifest = json.loads(path.read_text(encoding="utf-8"))
            if manifest["format_version"] > FORMAT_VERSION:
                raise UnknownFormatError(f"{path} was written by a later sitemap-audit. Upgrade this installation.")
            tables, file_keys, parser = manifest["tables"], manifest["file_keys"], manifest["parser_version"]
        except (ValueError, KeyError, TypeError) as error:
            raise StorageError(f"The manifest {path} is damaged: {error!r}.") from error
        return StoredAudit(site_id, audit_id, self._rows(site_id), tables, file_keys, parser)

    def store(self, site_id: str) -> AuditStore:
        """Return the store for a site's next audit. It checks every table. The caller holds the site's lock."""
        from sitemap_ingest.contracts.validation import validate

        for folder in (self.folder / site_id).glob("*/"):
            remove_partial_files(folder)
        return AuditStore(self._rows(site_id), durable=True, check=validate)

    def commit(self, audit: StoredAudit, parser_version: int, settings: object) -> None:
        """Write an audit's manifest, from which moment it exists."""
        manifest = {
            "format_version": FORMAT_VERSION,
            "parser_version": parser_version,
            "settings": settings,
            "tables": audit.tables,
            "file_keys": audit.file_keys,
        }
        write_text(self._manifest(audit.audit_id), json.dumps(manifest, default=str))

    def lock(self, site_id: str) -> FileLock:
        """Return the lock that is held while a site's folder changes."""
        (self.folder / site_id).mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / site_id / "lock")

    def set_aside(self, audit_id: str) -> Path:
        """Keep a broken audit out of every build, and return the new name of its manifest."""
        manifest = self._manifest(audit_id)
        return manifest.replace(manifest.with_suffix(_SET_ASIDE))

    def set_aside_audits(self) -> dict[str, float]:
        """Return the audits that were set aside, each with the Unix time at which it was."""
        paths = self.folder.glob(f"*/audits/*{_SET_ASIDE}")
        return {f"{path.parent.parent.name}/{path.stem}": path.stat().st_ctime for path in paths}

    def delete(self, site_id: str, audit_ids: Sequence[str]) -> int:
        """Delete audits and the rows that no other audit uses, and return the bytes freed.

        Raises `filelock.Timeout` while the site is being collected, which can take hours.
        """
        with self.lock(site_id).acquire(timeout=0):
            for audit_id in audit_ids:
                self._manifest(audit_id).unlink()
            # A manifest that was set aside may not parse, but its rows are kept for whoever looks into it.
            aside = "".join(
                path.read_text(errors="replace") for path in self._rows(site_id).parent.glob(f"audits/*{_SET_ASIDE}")
            )
            used: set[str] = set()
            for audit in map(self.open, self.audit_ids(site_id)):
                used.update(
                    audit.file_keys, (name.partition(".")[0] for names in audit.tables.values() for name in names)
                )
            freed = 0
            for path in self._rows(site_id).glob("*.parquet"):
                if (digest := path.name.partition(".")[0]) not in used and digest not in aside:
                    freed += path.stat().st_size
                    path.unlink()
            return freed

    def _rows(self, site_id: str) -> Path:
        return self.folder / site_id / "rows"

    def _manifest(self, audit_id: str) -> Path:
        site_id, _, time = audit_id.rpartition("/")
        return self.folder / site_id / "audits" / f"{time}.json"


def site_of(audit_id: str) -> str:
    """Return the site of an audit."""
    return audit_id.rpartition("/")[0]


def started(audit_id: str) -> datetime:
    """Return when an audit began."""
    return datetime.strptime(audit_id.rpartition("/")[2], _TIME_FORMAT).replace(tzinfo=UTC)


def audit_id_at(site_id: str, started_at: datetime) -> str:
    """Return the id of the audit of a site that began at a time."""
    return f"{site_id}/{started_at:{_TIME_FORMAT}}"
