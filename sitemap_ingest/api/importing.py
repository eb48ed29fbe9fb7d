"""The kinds of file that `sitemap-audit import` takes. The bytes decide which a file is."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.collect.files import FileOutcome, Warn, opened
from sitemap_ingest.collect.logs.preview import LOG_ROWS, preview_log
from sitemap_ingest.errors import SourceError
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.sources.logs import import_logs
from sitemap_ingest.storage.home import Home


@dataclass(frozen=True, eq=False)
class FileKind:
    """One kind of file.

    Attributes:
        name: What it is called, in the plural.
        recognises: Whether an open file is of this kind.
        columns: The columns of its rows in a dry run.
        preview: Passes a file's rows to a function, and stores nothing. The site is None unless the user named one.
        land: Lands files for a site.
    """

    name: str
    recognises: Callable[[io.FileIO], bool]
    columns: pa.Schema
    preview: Callable[[Path, Site | None, Callable[[pa.Table], None]], FileOutcome]
    land: Callable[[Home, Site, Sequence[Path], Warn], list[FileOutcome]]


# Logs have no signature, so they come last and take what is left.
KINDS = (FileKind("access logs", lambda file: True, LOG_ROWS, preview_log, import_logs),)


def sort_by_kind(paths: Sequence[Path]) -> tuple[dict[FileKind, list[Path]], list[FileOutcome]]:
    """Return the files of each kind, and those that cannot be opened."""
    by_kind: dict[FileKind, list[Path]] = {}
    failures = []
    for path in paths:
        try:
            with opened(path) as file:
                by_kind.setdefault(next(kind for kind in KINDS if kind.recognises(file)), []).append(path)
        except SourceError as error:
            failures.append(FileOutcome(path, error=str(error)))
    return by_kind, failures
