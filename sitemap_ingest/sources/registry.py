"""Every source. The build and its sensor loop over these, so a new one needs no change to either."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from sitemap_ingest.contracts import logs, search_console
from sitemap_ingest.sources.audits import Audits, load_audits
from sitemap_ingest.sources.imports import ImportedSource
from sitemap_ingest.sources.ledger import Deliveries
from sitemap_ingest.sources.source import Source, load_nothing
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.database import Connection

AUDIT_SOURCE = Audits()
LEDGER_SOURCE = Deliveries()
LOGS = ImportedSource("logs", logs.LOG_IMPORTS, logs.LOG_REQUESTS, logs.LOG_HOURS)
SEARCH_CONSOLE = ImportedSource("search_console", *search_console.TABLES)
SOURCES: tuple[Source, ...] = (AUDIT_SOURCE, LEDGER_SOURCE, LOGS, SEARCH_CONSOLE)

RAW_TABLES = {contract.name: contract for source in SOURCES for contract in source.tables}


def load_raw(
    connection: Connection,
    audits: Sequence[StoredAudit],
    *,
    already_built: Collection[str] = (),
    in_place: bool = False,
) -> None:
    """Fill the raw tables from these audits alone, as a one-shot call does. Those of other sources are empty."""
    load_audits(connection, audits, already_built=already_built, in_place=in_place)
    for contract in (contract for source in SOURCES if source is not AUDIT_SOURCE for contract in source.tables):
        load_nothing(connection, contract)


def with_audits(sources: Collection[Source]) -> list[Source]:
    """Return these sources, and add the audits if any of them affects findings."""
    needs_audits = not sources or any(source.joins_audits for source in sources)
    return [source for source in SOURCES if source in sources or (needs_audits and source is AUDIT_SOURCE)]
