"""An audit's facts as Parquet files, named by their content so that what has not changed is stored once."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.entries import ENTRIES, FAULTS
from sitemap_ingest.storage.files import replacing


@dataclass(frozen=True)
class StoredAudit:
    """Where the rows of one audit are."""

    site_id: str
    audit_id: str
    folder: Path
    tables: Mapping[str, Sequence[str]]  # for each table, its files in `folder`
    file_keys: Sequence[str]  # the sitemap files whose rows it uses
    parser_version: int | None = None

    def parts(self, contract: Contract) -> list[Path]:
        """Return the files of one of the audit's own tables."""
        return [self.folder / name for name in self.tables.get(contract.name, ())]

    def read(self, contract: Contract) -> pa.Table:
        """Return one of the audit's own tables."""
        return pa.concat_tables([contract.table(), *map(read_parquet, self.parts(contract))])

    def file_parts(self, contract: Contract) -> dict[str, Path]:
        """Return the entries or the faults of its sitemap files, by `file_key`."""
        paths = {key: file_path(self.folder, key, contract) for key in self.file_keys}
        # Most files have no fault, and then nothing is stored.
        return {key: path for key, path in paths.items() if contract is ENTRIES or path.exists()}


def file_path(folder: Path, file_key: str, contract: Contract) -> Path:
    """Return where the entries or the faults of a sitemap file are stored."""
    return folder / f"{file_key}.{contract.name}.parquet"


def read_parquet(path: Path, columns: list[str] | None = None) -> pa.Table:
    """Read one file. `pq.read_table` would also import the dataset machinery, which is slow to start."""
    with pq.ParquetFile(path) as file:
        return file.read(columns)


class AuditStore:
    """Takes a collector's facts. `check` sees every table before it is written, and may raise."""

    def __init__(
        self, folder: Path, *, durable: bool = False, check: Callable[[Contract, pa.Table], None] | None = None
    ) -> None:
        self._folder = folder
        self._durable = durable
        self._check = check
        self._tables: dict[str, list[str]] = {}
        self._lock = threading.Lock()

    def add(self, contract: Contract, rows: pa.Table) -> None:
        """Append rows to one of the audit's tables."""
        if not rows.num_rows:
            return
        data = self._encode(contract, rows)
        name = f"{hashlib.sha256(data).hexdigest()[:32]}.{contract.name}.parquet"
        self._write(self._folder / name, data)
        with self._lock:
            self._tables.setdefault(contract.name, []).append(name)

    def parts(self, contract: Contract) -> list[Path]:
        """Return the files that hold the rows added to a table so far."""
        with self._lock:
            return [self._folder / name for name in self._tables.get(contract.name, ())]

    def keep_file(self, file_key: str, entries: pa.Table, faults: pa.Table) -> None:
        """Store the rows of one sitemap file. The entries go last, so they vouch for the faults."""
        if faults.num_rows:
            self._write(file_path(self._folder, file_key, FAULTS), self._encode(FAULTS, faults))
        self._write(self.entries_path(file_key), self._encode(ENTRIES, entries))

    def entries_path(self, file_key: str) -> Path:
        """Return the file that holds the entries of a stored sitemap file."""
        return file_path(self._folder, file_key, ENTRIES)

    def stored(self, site_id: str, audit_id: str, file_keys: Sequence[str]) -> StoredAudit:
        """Return what has been stored, as an audit that can be loaded."""
        return StoredAudit(site_id, audit_id, self._folder, dict(self._tables), tuple(file_keys))

    def _encode(self, contract: Contract, rows: pa.Table) -> pa.Buffer:
        if self._check:
            self._check(contract, rows)
        sink = pa.BufferOutputStream()
        pq.write_table(rows, sink, compression="zstd" if self._durable else "lz4", write_statistics=False)
        return sink.getvalue()

    def _write(self, path: Path, data: pa.Buffer) -> None:
        # Writing even when the name exists repairs a file that was damaged on disk.
        with replacing(path, durable=self._durable) as partial:
            partial.write_bytes(data)
