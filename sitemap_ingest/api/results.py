"""What reading and auditing return."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Self

import pyarrow as pa

from sitemap_ingest.api.arguments import checked_path
from sitemap_ingest.api.tables import FINDINGS, PUBLIC_TABLES, RULESET_COLUMNS, conforming
from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.errors import StorageError
from sitemap_ingest.storage.files import replacing, storage_errors

_MANIFEST = "audit.json"
_FORMAT_VERSION = 1


@dataclass(frozen=True, repr=False)
class Reading:
    """The rows of some sitemaps, and the record of how they were had. No rule has run."""

    urls: pa.Table
    sources: pa.Table
    problems: pa.Table
    tree: pa.Table

    def __repr__(self) -> str:
        return f"<Reading: {_sizes(vars(self))}>"


class Audit:
    """The tables of one audit. `Audit(urls=…, findings=…)` assembles one from any of them, and checks their columns.

    Attributes:
        urls: One row per entry. Empty when the rows went to `on_urls`.
        findings: One row per finding, in the contract's order.
        sources: One row per document.
        problems: What reading skipped.
        tree: One row per address that was considered as a sitemap.
        triggers: The verdict of each of the ten rules.
        coverage: One row on how far page inspection got. Empty without it.
        url_count: The entries that were read, streamed ones included.
    """

    urls: pa.Table
    findings: pa.Table
    sources: pa.Table
    problems: pa.Table
    tree: pa.Table
    triggers: pa.Table
    coverage: pa.Table
    url_count: int

    def __init__(
        self,
        *,
        urls: pa.Table | None = None,
        findings: pa.Table | None = None,
        sources: pa.Table | None = None,
        problems: pa.Table | None = None,
        tree: pa.Table | None = None,
        triggers: pa.Table | None = None,
        coverage: pa.Table | None = None,
    ) -> None:
        given = zip(PUBLIC_TABLES.values(), (urls, findings, sources, problems, tree, triggers, coverage), strict=True)
        marts = {contract.name: conforming(contract, rows) for contract, rows in given if rows is not None}
        for name in RULESET_COLUMNS:
            if findings is not None and name in findings.column_names:
                marts[FINDINGS.name] = marts[FINDINGS.name].append_column(name, findings[name])
        self._fill(marts, 0 if urls is None else urls.num_rows, _has_engine(marts))

    @classmethod
    def _of(cls, marts: Mapping[str, pa.Table], url_count: int, has_engine: bool) -> Self:
        audit = cls.__new__(cls)
        audit._fill(marts, url_count, has_engine)
        return audit

    def _fill(self, marts: Mapping[str, pa.Table], url_count: int, has_engine: bool) -> None:
        # By their published names, with the further tables and columns that a report shows.
        self._marts = dict(marts)
        self._has_engine = has_engine
        self.url_count = url_count
        for attribute, contract in PUBLIC_TABLES.items():
            names = [*contract.schema.names, *(RULESET_COLUMNS if has_engine and contract is FINDINGS else ())]
            setattr(self, attribute, marts.get(contract.name, contract.table()).select(names))

    def save(self, directory: str | os.PathLike[str]) -> None:
        """Write the tables to a folder as Parquet files, in place of any audit saved there before."""
        import pyarrow.parquet as pq

        folder = checked_path("directory", directory)
        manifest = {
            "format_version": _FORMAT_VERSION,
            "tables": list(self._marts),
            "url_count": self.url_count,
            "has_engine": self._has_engine,
        }
        # No file takes its name before all are written, and the manifest does so last.
        with storage_errors(folder), ExitStack() as files:
            files.enter_context(replacing(folder / _MANIFEST)).write_text(json.dumps(manifest), encoding="utf-8")
            for name, rows in self._marts.items():
                pq.write_table(rows, files.enter_context(replacing(folder / f"{name}.parquet")), compression="zstd")

    @classmethod
    def load(cls, directory: str | os.PathLike[str]) -> Self:
        """Read an audit that `save` or `sitemap-audit audit --save` wrote."""
        from sitemap_ingest.storage.audits import read_parquet

        folder = checked_path("directory", directory)
        try:
            manifest = json.loads((folder / _MANIFEST).read_text(encoding="utf-8"))
            if manifest["format_version"] > _FORMAT_VERSION:
                raise StorageError(f"{folder} was saved by a later sitemap-audit. Upgrade this installation.")
            names = [name for name in PUBLISHED_TABLES if name in manifest["tables"]]
            marts = {name: read_parquet(folder / f"{name}.parquet") for name in names}
            return cls._of(marts, manifest["url_count"], manifest["has_engine"])
        except (OSError, ValueError, KeyError, TypeError, pa.ArrowException) as error:
            cause = f"is damaged: {error}" if (folder / _MANIFEST).exists() else "holds no saved audit"
            raise StorageError(f"{folder} {cause}. Save one with `sitemap-audit audit --save DIR`.") from error

    def __repr__(self) -> str:
        return f"<Audit: {_sizes({name: getattr(self, name) for name in PUBLIC_TABLES})}>"


def marts_of(audit: Audit) -> Mapping[str, pa.Table]:
    """Return all tables that an audit carries, under their published names. A table may lack published columns."""
    return audit._marts


def _has_engine(marts: Mapping[str, pa.Table]) -> bool:
    return FINDINGS.name in marts and set(RULESET_COLUMNS) <= set(marts[FINDINGS.name].column_names)


def _sizes(tables: Mapping[str, pa.Table]) -> str:
    return ", ".join(f"{name} {rows.num_rows:,}" for name, rows in tables.items())
