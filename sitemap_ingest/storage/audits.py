"""An audit's facts as Parquet files: its own tables, and the rows of each sitemap file, which audits share."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.entries import ENTRIES, FAULTS
from sitemap_ingest.storage.backend import DISK, Backend
from sitemap_ingest.storage.reader import read_rows
from sitemap_ingest.storage.rows import RowStore


@dataclass(frozen=True)
class StoredAudit:
    """Where the rows of one audit are."""

    site_id: str
    audit_id: str
    folder: Path
    tables: Mapping[str, Sequence[str]]  # for each table, its files in `folder`
    file_keys: Sequence[str]  # the sitemap files whose rows it uses
    faulty_keys: Collection[str]  # those among them that have faults
    parser_version: int | None = None
    backend: Backend = DISK

    def parts(self, contract: Contract) -> list[Path]:
        """Return the files of one of the audit's own tables."""
        return self.backend.fetch_rows(self.folder / name for name in self.tables.get(contract.name, ()))

    def read(self, contract: Contract) -> pa.Table:
        """Return one of the audit's own tables."""
        return read_rows(self.parts(contract), contract)

    def file_parts(self, contract: Contract) -> dict[str, Path]:
        """Return the entries or the faults of its sitemap files, by `file_key`."""
        keys = self.file_keys if contract.name == ENTRIES.name else sorted(self.faulty_keys)
        paths = self.backend.fetch_rows(file_path(self.folder, key, contract) for key in keys)
        return dict(zip(keys, paths, strict=True))


def file_path(folder: Path, file_key: str, contract: Contract) -> Path:
    """Return where the entries or the faults of a sitemap file are stored."""
    return folder / f"{file_key}.{contract.name}.parquet"


def keys_with_faults(folder: Path, file_keys: Sequence[str]) -> frozenset[str]:
    """Return the sitemap files for which the folder holds faults. Most have none, and then nothing is stored."""
    return frozenset(key for key in file_keys if file_path(folder, key, FAULTS).exists())


class AuditStore(RowStore):
    """Takes the facts of one audit."""

    def keep_file(self, file_key: str, entries: pa.Table, faults: pa.Table) -> None:
        """Store the rows of one sitemap file."""
        if faults.num_rows:
            self._write(file_path(self.folder, file_key, FAULTS), self._encode(FAULTS, faults))
        self._write(self.entries_path(file_key), self._encode(ENTRIES, entries))

    def entries_path(self, file_key: str) -> Path:
        """Return the file that holds the entries of a stored sitemap file."""
        return file_path(self.folder, file_key, ENTRIES)

    def stored(self, site_id: str, audit_id: str, file_keys: Sequence[str]) -> StoredAudit:
        """Return what has been stored, as an audit that can be loaded."""
        faulty = keys_with_faults(self.folder, file_keys)
        return StoredAudit(
            site_id, audit_id, self.folder, dict(self.tables), tuple(file_keys), faulty, None, self._backend
        )
