"""The landed audits.

landed/<site>/audits/<time>.json    the manifest
landed/<site>/rows/*.parquet        the rows, named by content and shared between the site's audits
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sitemap_ingest.contracts.entries import FAULTS
from sitemap_ingest.storage.audits import AuditStore, StoredAudit, file_path, keys_with_faults
from sitemap_ingest.storage.files import remove_partial_files
from sitemap_ingest.storage.shelf import SET_ASIDE, Shelf, site_of


@dataclass(frozen=True)
class Landing(Shelf):
    """The folder of landed audits."""

    source: str = "audits"

    def open(self, audit_id: str) -> StoredAudit:
        """Read an audit's manifest."""
        manifest = self._read_manifest(audit_id, "tables", "file_keys", "parser_version")
        site_id, file_keys = site_of(audit_id), manifest["file_keys"]
        rows = self._rows(site_id)
        # A manifest of format 1 does not list the files with faults, so they are looked up in the folder.
        if (faulty := manifest.get("faulty_keys")) is None:
            self.backend.fetch_rows(file_path(rows, key, FAULTS) for key in file_keys)
            faulty = keys_with_faults(rows, file_keys)
        tables, version = manifest["tables"], manifest["parser_version"]
        return StoredAudit(site_id, audit_id, rows, tables, file_keys, frozenset(faulty), version, self.backend)

    def store(self, site_id: str) -> AuditStore:
        """Return the store for a site's next audit. It checks every table. The caller holds the site's lock."""
        from sitemap_ingest.contracts.validation import validate

        for folder in (self._rows(site_id), self.folder / site_id / self.source):
            remove_partial_files(folder)
        return AuditStore(self._rows(site_id), durable=True, check=validate, backend=self.backend)

    def commit(self, audit: StoredAudit, parser_version: int, settings: object) -> None:
        """Write an audit's manifest. Only then does the audit exist."""
        self.backend.confirm(self.lock(audit.site_id))
        self._write_manifest(
            audit.audit_id,
            parser_version=parser_version,
            settings=settings,
            tables=audit.tables,
            file_keys=audit.file_keys,
            faulty_keys=sorted(audit.faulty_keys),
        )

    def lock(self, site_id: str) -> Path:
        """Return the lock that is held while a site's audits change."""
        return self.folder / site_id / "lock"

    def delete(self, site_id: str, audit_ids: Sequence[str]) -> int:
        """Delete audits and the rows that no other audit uses, and return the bytes freed.

        Raises `filelock.Timeout` while the site is being collected, which can take hours.
        """
        backend, rows = self.backend, self._rows(site_id)
        with backend.locked(self.lock(site_id), timeout=0):
            backend.delete([self._manifest(audit_id) for audit_id in audit_ids])
            paths = [rows / name for name in backend.listing(rows).files if name.endswith(".parquet")]
            # A manifest that was set aside may not parse, but its rows are kept for whoever looks into it.
            aside = "".join(
                backend.fetch(path).read_text(errors="replace") for path in self._manifests(site_id, SET_ASIDE)
            )
            used: set[str] = set()
            for audit in backend.each(self.open, self.ids(site_id)):
                used.update(
                    audit.file_keys, (name.partition(".")[0] for names in audit.tables.values() for name in names)
                )
            unused = [
                path for path in paths if (digest := path.name.partition(".")[0]) not in used and digest not in aside
            ]
            freed = sum(entry.size for entry in map(backend.entry, unused) if entry)
            backend.confirm(self.lock(site_id))
            backend.delete(unused)
            return freed

    def _rows(self, site_id: str) -> Path:
        return self.folder / site_id / "rows"
