"""What reading and auditing return."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.api.arguments import checked_path
from sitemap_ingest.api.batches import BATCH_ROWS, as_table
from sitemap_ingest.api.saved import load_tables, save_tables
from sitemap_ingest.api.tables import FINDINGS, PUBLIC_TABLES, RULESET_COLUMNS, conforming, findings_columns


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
        findings: One row per finding, in the contract's order. Those that an ignore entry accepts are left out.
        causes: One row per thing to fix, worst first.
        sources: One row per document.
        problems: What reading skipped.
        tree: One row per address that was considered as a sitemap.
        triggers: The verdict of each of the ten rules.
        coverage: One row on how far page inspection got. Empty without it.
        url_count: The entries that were read, streamed ones included.
    """

    urls: pa.Table
    findings: pa.Table
    causes: pa.Table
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
        causes: pa.Table | None = None,
    ) -> None:
        tables = (urls, findings, sources, problems, tree, triggers, coverage, causes)
        given = zip(PUBLIC_TABLES.values(), tables, strict=True)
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
            rows = marts.get(contract.name, contract.table())
            if contract is FINDINGS:
                self._unignored = _unignored(rows)
                self.findings = self._unignored.select(findings_columns(has_engine))
            else:
                setattr(self, attribute, rows.select(contract.schema.names))

    def save(self, directory: str | os.PathLike[str]) -> None:
        """Write the tables to a folder as Parquet files, in place of any audit saved there before."""
        folder, marts = checked_path("directory", directory), self._marts
        save_tables(folder, [*marts], lambda name: marts[name].to_reader(BATCH_ROWS), self.url_count, self._has_engine)

    @classmethod
    def load(cls, directory: str | os.PathLike[str]) -> Self:
        """Read an audit that `save` or `sitemap-audit audit --save` wrote, in this release or an earlier one."""
        return cls._of(*load_tables(checked_path("directory", directory)))

    def __repr__(self) -> str:
        return f"<Audit: {_sizes({name: getattr(self, name) for name in PUBLIC_TABLES})}>"


def marts_of(audit: Audit) -> Mapping[str, pa.Table]:
    """Return all tables that an audit carries, under their published names. A table may lack published columns."""
    return audit._marts


def whole_findings(audit: Audit) -> pa.Table:
    """Return the rows of `audit.findings` with every column that the audit carries."""
    return audit._unignored


def _unignored(findings: pa.Table) -> pa.Table:
    if "is_ignored" not in findings.column_names or not pc.any(findings["is_ignored"]).as_py():
        return findings
    return as_table(findings.schema, (rows.filter(pc.invert(rows["is_ignored"])) for rows in findings.to_batches()))


def _has_engine(marts: Mapping[str, pa.Table]) -> bool:
    return FINDINGS.name in marts and set(RULESET_COLUMNS) <= set(marts[FINDINGS.name].column_names)


def _sizes(tables: Mapping[str, pa.Table]) -> str:
    return ", ".join(f"{name} {rows.num_rows:,}" for name, rows in tables.items())
