"""Write tables as Parquet files that are named by their content, so that what has not changed is stored once."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.entries import ENTRIES
from sitemap_ingest.storage.backend import DISK, Backend

# The other columns of the entries differ in nearly every row, so a dictionary of their values would be wasted work.
_REPEATING_ENTRY_COLUMNS = ["origin", "changefreq", "priority_raw", "priority"]


class RowStore:
    """Takes a collector's tables, from any thread. `check` sees each before it is written, and may raise."""

    def __init__(
        self,
        folder: Path,
        *,
        durable: bool = False,
        check: Callable[[Contract, pa.Table], None] | None = None,
        backend: Backend = DISK,
    ) -> None:
        self._backend = backend
        self.folder = folder
        self.tables: dict[str, list[str]] = {}  # for each table, its files in `folder`
        self._durable = durable
        self._check = check
        self._lock = threading.Lock()

    def add(self, contract: Contract, rows: pa.Table) -> str | None:
        """Append rows to a table, and return the name of their file. Without rows there is none."""
        if not rows.num_rows:
            return None
        data = self._encode(contract, rows)
        name = f"{hashlib.sha256(data).hexdigest()[:32]}.{contract.name}.parquet"
        self._write(self.folder / name, data)
        self.share(contract, name)
        return name

    def share(self, contract: Contract, name: str) -> None:
        """Append the rows of a file that is in the folder already."""
        with self._lock:
            self.tables.setdefault(contract.name, []).append(name)

    def replace(self, path: Path, contract: Contract, rows: pa.Table) -> None:
        """Give a stored file other rows, in one step. It keeps its name, so its manifest stays valid."""
        self._write(path, self._encode(contract, rows))

    def parts(self, contract: Contract) -> list[Path]:
        """Return the files that hold the rows added to a table so far."""
        with self._lock:
            return [self.folder / name for name in self.tables.get(contract.name, ())]

    def _encode(self, contract: Contract, rows: pa.Table) -> pa.Buffer:
        if self._check:
            self._check(contract, rows)
        # The reader fills in absent columns. Empty ones, such as the videos', would be most of a small file's cost.
        rows = rows.drop_columns([name for name in rows.column_names[1:] if rows[name].null_count == rows.num_rows])
        sink = pa.BufferOutputStream()
        pq.write_table(
            rows,
            sink,
            compression="zstd" if self._durable else "snappy",
            use_dictionary=_REPEATING_ENTRY_COLUMNS if contract is ENTRIES else True,
            write_statistics=False,
            write_page_checksum=self._durable,
        )
        return sink.getvalue()

    def _write(self, path: Path, data: pa.Buffer) -> None:
        # Writing even when the name exists repairs a file that was damaged on disk.
        with self._backend.replacing(path, durable=self._durable, is_immutable=True) as partial:
            partial.write_bytes(data)
