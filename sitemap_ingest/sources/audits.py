"""Audits as a source: a site's sitemaps, robots.txt and pages at one time."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.raw import AUDIT_TABLES, BATCH, FILE_TABLES, RAW_AUDIT_TABLES
from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.sources.source import Batch, ShelvedSource, load_query, load_table
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.landing import Landing
from sitemap_ingest.storage.reader import DamagedFileError, scan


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
        load_query(connection, contract, scan(list(files.values()), contract, {"file_key": list(files)}))
