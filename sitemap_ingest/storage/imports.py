"""What a source other than audits has landed, such as a site's access logs. One landing is an import.

landed/<site>/<source>/<time>.json       the manifest
landed/<site>/<source>/rows/*.parquet    the rows
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.storage.files import remove_partial_files, storage_errors
from sitemap_ingest.storage.reader import DamagedFileError, read_rows, verify
from sitemap_ingest.storage.rows import RowStore
from sitemap_ingest.storage.shelf import FORMAT_VERSION, Shelf, site_of


class Imports(Shelf):
    """The imports of one source. `prune` keeps them, since they also record what has been read already."""

    @contextmanager
    def landing(self, site_id: str) -> Iterator[RowStore]:
        """Lock the site and yield a store. If the block succeeds, the rows that it stored become one import."""
        from sitemap_ingest.contracts.validation import validate

        with storage_errors(self.folder):
            rows = self._rows(site_id)
            rows.mkdir(parents=True, exist_ok=True)
            with self.backend.locked(lock := rows.with_name("lock")):
                for folder in (rows, rows.parent):
                    remove_partial_files(folder)
                store = RowStore(rows, durable=True, check=validate, backend=self.backend)
                yield store
                if store.tables:
                    self.backend.confirm(lock)
                    self._write_manifest(self.next_id(site_id), tables=store.tables)

    def parts(self, import_id: str, contract: Contract) -> list[Path]:
        """Return the files of one table of an import."""
        names = self._read_manifest(import_id, "tables")["tables"].get(contract.name, ())
        return self.backend.fetch_rows(self._rows(site_of(import_id)) / name for name in names)

    def sound_parts(self, import_id: str, contract: Contract) -> list[Path]:
        """Return the files of one table of an import, or none if any is damaged."""
        with suppress(DamagedFileError):
            parts = self.parts(import_id, contract)
            for path in parts:
                verify(path)
            return parts
        return []

    def earlier_parts(self, site_id: str, contract: Contract, at_least: int | None = None) -> list[Path]:
        """Return the sound files of one table of a site's imports, oldest first: all, or the last `at_least`."""
        paths: list[Path] = []
        ids = self.ids(site_id)
        while ids and (at_least is None or len(paths) < at_least):
            ids, latest = ids[: -(at_least or len(ids))], ids[-(at_least or len(ids)) :]
            found = self.backend.each(lambda import_id: self.sound_parts(import_id, contract), latest)
            paths[:0] = (path for parts in found for path in parts)
        return paths

    def upgrade(self, site_id: str, contract: Contract, change: Callable[[pa.Table], pa.Table]) -> None:
        """Change a table in each file that an earlier format wrote, also in one that no manifest names.

        The manifests are marked last, so after a crash `change` is given its own result. An import with a damaged
        file stays unmarked, since that file may be restored.
        """
        folder = self._rows(site_id)
        with self.backend.locked(folder.with_name("lock")):
            remove_partial_files(folder)
            names = self.backend.listing(folder).files
            waiting, old = {folder / name for name in names if name.endswith(f".{contract.name}.parquet")}, {}
            for import_id in self.ids(site_id):
                with suppress(DamagedFileError):
                    manifest = self._read_manifest(import_id, "tables")
                    if manifest.pop("format_version") < FORMAT_VERSION:
                        old[import_id] = manifest
                    else:
                        waiting.difference_update(folder / name for name in manifest["tables"].get(contract.name, ()))
            done = set()
            for path in self.backend.fetch_rows(waiting):
                with suppress(DamagedFileError):
                    rows = read_rows([path], contract)
                    if (changed := change(rows)) != rows:
                        RowStore(folder, durable=True, backend=self.backend).replace(path, contract, changed)
                    done.add(path)
            for import_id, manifest in old.items():
                if done.issuperset(self.parts(import_id, contract)):
                    self._write_manifest(import_id, **manifest)

    def _rows(self, site_id: str) -> Path:
        return self.folder / site_id / self.source / "rows"
