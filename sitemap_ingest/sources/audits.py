"""Audits as a source: a site's sitemaps, robots.txt and pages at one time."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.raw import AUDIT_TABLES, BATCH, FILE_TABLES, RAW_AUDIT_TABLES
from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.sources.source import Batch, ShelvedSource, load_query, load_table
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.landing import Landing
from sitemap_ingest.storage.reader import DamagedFileError, read_rows, scan

_MANY = 100
_TINY_BYTES = 16_384


class Audits(ShelvedSource):
    """The landed audits of every site."""

    name = "audits"
    noun = "audit"
    tables = RAW_AUDIT_TABLES
    joins_audits = True

    def shelf(self, home: Home) -> Landing:
        return home.landing

    def files(self, home: Home, landed_id: str) -> list[tuple[Contract, Path]]:
        audit = home.landing.open(landed_id)
        if not audit.parts(AUDITS):
            raise DamagedFileError("It has no table `audits`.")
        return [
            *((contract, path) for contract in AUDIT_TABLES for path in audit.parts(contract)),
            *((contract, path) for contract in FILE_TABLES for path in audit.file_parts(contract).values()),
        ]

    def load(self, connection: Connection, home: Home, batch: Batch) -> None:
        audits = [home.landing.open(audit_id) for audit_id in (*batch.again, *batch.new.get(self.name, ()))]
        load_audits(connection, audits, already_built=set(batch.again))
        if batch.firsts:
            # Earlier audits may have been lost. To history these are first, and their URLs are no additions.
            connection.execute("update raw.audits set is_first = true where audit_id in ?", [list(batch.firsts)])


def load_audits(connection: Connection, audits: Sequence[StoredAudit], *, already_built: Collection[str] = ()) -> None:
    """Replace the raw tables of audits with these. Each site's audits come oldest first."""
    latest = {audit.site_id: audit.audit_id for audit in audits}
    batch = BATCH.table(
        {
            "site_id": audit.site_id,
            "audit_id": audit.audit_id,
            "is_new": audit.audit_id not in already_built,
            "is_latest": audit.audit_id == latest[audit.site_id],
        }
        for audit in audits
    )
    load_table(connection, BATCH, batch)
    for contract in AUDIT_TABLES:
        parts = [(path, audit) for audit in audits for path in audit.parts(contract)]
        labels = {"site_id": [audit.site_id for _, audit in parts], "audit_id": [audit.audit_id for _, audit in parts]}
        load_query(connection, contract, scan([path for path, _ in parts], contract, labels))
    for contract in FILE_TABLES:
        files = {key: path for audit in audits for key, path in audit.file_parts(contract).items()}
        _load_files(connection, contract, files)


def _load_files(connection: Connection, contract: Contract, files: Mapping[str, Path]) -> None:
    """DuckDB takes four times as long as Arrow to open a file, which counts where there are thousands of tiny ones."""
    tiny = {key: path for key, path in files.items() if path.stat().st_size < _TINY_BYTES} if len(files) > _MANY else {}
    rest = {key: path for key, path in files.items() if key not in tiny}
    load_query(connection, contract, scan(list(rest.values()), contract, {"file_key": list(rest)}))
    keys = list(tiny)
    for start in range(0, len(keys), _MANY):
        parts = {key: read_rows([tiny[key]], contract) for key in keys[start : start + _MANY]}
        labelled = (rows.add_column(0, "file_key", pa.repeat(key, rows.num_rows)) for key, rows in parts.items())
        connection.from_arrow(pa.concat_tables(labelled).combine_chunks()).insert_into(f"raw.{contract.name}")
