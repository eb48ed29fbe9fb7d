"""The ledger as a source: what was alerted, and what was submitted to search engines."""

from __future__ import annotations

from collections import Counter

from sitemap_ingest.contracts.ledger import ALERTS, SUBMISSIONS
from sitemap_ingest.sources.source import Batch, Source, load_table
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.storage.home import Home


class Deliveries(Source):
    """The alerts and submissions in the ledger. They are few, so every batch loads all of them."""

    name = "ledger"
    tables = (ALERTS, SUBMISSIONS)
    joins_audits = False

    def landed(self, home: Home) -> dict[str, list[str]]:
        """A journal is append-only, so its number of rows serves as the id."""
        ledger = home.ledger
        counts = Counter(site_id for table in self.tables for site_id in ledger.table(table)["site_id"].to_pylist())
        return {site_id: [f"{site_id}/{count:012}"] for site_id, count in counts.items()}

    def load(self, connection: Connection, home: Home, batch: Batch) -> None:
        for table in self.tables:
            load_table(connection, table, home.ledger.table(table))
