"""Write the published tables as Parquet files, for tools that cannot open a DuckDB file."""

from __future__ import annotations

from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

import pyarrow.parquet as pq

from sitemap_ingest.settings.places import Place
from sitemap_ingest.storage.backend import Backend
from sitemap_ingest.storage.database import Connection, literal
from sitemap_ingest.storage.files import PARTIAL_SUFFIX
from sitemap_ingest.storage.outputs import require_replaceable
from sitemap_ingest.storage.places import open_place
from sitemap_ingest.warehouse.marts import table_names

# A key in each file's Parquet metadata. All files of one export have the same value, so a reader can detect a mix.
EXPORTED_AT = "sitemap_audit.exported_at"
_BYTES_AFTER_THE_KEY = 4096


def export_parquet(marts: Connection, place: Place) -> None:
    """Write each table as one file. No file is replaced until all are written, so a full disk leaves the last export.

    The caller holds the home's writer lock.
    """
    folder, backend = open_place(place)
    paths = {name: folder / f"{name}.parquet" for name in table_names(marts)}
    with backend.snapshot():
        backend.listing(folder)  # One request then gives the size of every file.
        backend.each(lambda path: _require_ours(backend, path), paths.values())
    metadata = f"{{{literal(EXPORTED_AT)}: {literal(datetime.now(UTC).isoformat())}}}"
    with ExitStack() as replacements:
        for name, path in paths.items():
            # The folder is the user's, so remove only what a killed export of this table left behind.
            for leftover in folder.glob(f".{path.name}.*{PARTIAL_SUFFIX}"):
                leftover.unlink()
            partial = replacements.enter_context(backend.replacing(path))
            marts.execute(
                f'copy "{name}" to {literal(partial)} (format parquet, compression zstd, kv_metadata {metadata})'
            )


def _require_ours(backend: Backend, path: Path) -> None:
    """The end of a file shows most exports, and saves downloading them."""
    if (end := backend.peek(path, -_BYTES_AFTER_THE_KEY)) and not (
        end.endswith(b"PAR1") and EXPORTED_AT.encode() in end
    ):
        require_replaceable(backend.fetch(path), _is_export, backend.address(path))


def _is_export(path: Path) -> bool:
    """The first exports had no stamp."""
    written = pq.read_metadata(path)
    is_stamped = EXPORTED_AT.encode() in (written.metadata or ())
    return is_stamped or (written.created_by.startswith("DuckDB") and "site_id" in written.schema.names)
