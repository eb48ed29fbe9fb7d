"""The Search Console reports that a site has landed so far, including those of the import in progress."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime, time
from functools import cached_property
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

import ada_url

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.site_hosts import SiteHosts
from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.search_console import (
    CONSOLE_IMPORTS,
    CONSOLE_INDEXING,
    CONSOLE_PERFORMANCE,
    CONSOLE_REPORTS,
    CONSOLE_SITEMAPS,
)
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.imports import Imports
from sitemap_ingest.storage.reader import read_rows
from sitemap_ingest.storage.rows import RowStore

# Search Console's days, and its daily quotas, begin at midnight Pacific time.
PACIFIC = ZoneInfo("America/Los_Angeles")

_ROWS_OF = {"performance": CONSOLE_PERFORMANCE, "indexing": CONSOLE_INDEXING, "sitemaps": CONSOLE_SITEMAPS}


@dataclass(frozen=True, kw_only=True)
class ConsoleReport:
    """One export, or one batch of API responses. `contracts/search_console.py` describes the fields."""

    subject: str
    origin: str
    name: str
    format: str
    rows_read: int
    rows_unreadable: int = 0
    problem: str | None = None
    period_start: date | None = None
    period_end: date | None = None
    as_of: datetime = field(default_factory=lambda: datetime.now(UTC))
    is_cut: bool = False
    is_partial: bool = False
    is_filtered: bool = False
    digest: str | None = None
    inspections: int | None = None


class LandedReports:
    """Stores new reports, and reads back the earlier ones."""

    def __init__(self, imports: Imports, site: Site, store: RowStore) -> None:
        self.added: list[ConsoleReport] = []
        self._imports = imports
        self._site = site
        self._store = store
        self._hosts = SiteHosts(site)

    @classmethod
    @contextmanager
    def landing(cls, home: Home, site: Site) -> Iterator[Self]:
        """Lock the site. If the block succeeds, the reports that it added become one import."""
        imports = home.imports("search_console")
        with imports.landing(site.name) as store:
            yield cls(imports, site, store)

    def parts(self, contract: Contract, last: int | None = None) -> list[Path]:
        """Return the files of one table, from earlier imports and this one, oldest first: all, or the `last` few."""
        paths = [*self._imports.earlier_parts(self._site.name, contract, last), *self._store.parts(contract)]
        return paths[-last:] if last else paths

    def all(self) -> list[Row]:
        """Return the reports from earlier imports and this one, oldest first."""
        return [*self._earlier_reports, *map(asdict, self.added)]

    def own(self, rows: Iterable[Row]) -> list[Row]:
        """Return the rows on the site's hosts, with their `url` as an identity key. A property may have other hosts."""
        keyed = ((identity_key(row["url"]), row) for row in rows)
        return [row | {"url": key} for key, row in keyed if key and self._is_own(ada_url.URL(key))]

    def add(self, report: ConsoleReport, rows: list[Row]) -> None:
        self.added.append(report)
        item = {"item": len(self.added)}
        facts = asdict(report) | item
        times = {
            "imported_at": datetime.now(UTC),
            "period_start": report.period_start and datetime.combine(report.period_start, time.min, UTC),
            "period_end": report.period_end and datetime.combine(report.period_end, time(23, 59, 59), UTC),
        }
        self._store.add(CONSOLE_IMPORTS, CONSOLE_IMPORTS.table([facts | times | {"rows_kept": len(rows)}]))
        self._store.add(CONSOLE_REPORTS, CONSOLE_REPORTS.table([facts]))
        contract = _ROWS_OF[report.subject]
        self._store.add(contract, contract.table(row | item | {"row_number": at} for at, row in enumerate(rows, 1)))

    @cached_property
    def _earlier_reports(self) -> list[Row]:
        return list(
            read_rows(self._imports.earlier_parts(self._site.name, CONSOLE_REPORTS), CONSOLE_REPORTS).to_pylist()
        )

    def _is_own(self, url: ada_url.URL) -> bool:
        return self._hosts.includes(url.hostname, int(url.port) if url.port else None)


def digest_of(content: object) -> str:
    """Return a hash of plain values."""
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:32]


def pacific_day(moment: datetime) -> date:
    return moment.astimezone(PACIFIC).date()
