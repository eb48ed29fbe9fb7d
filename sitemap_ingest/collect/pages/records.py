"""Write the rows of `pages` in parts, joined with what earlier audits saw."""

from __future__ import annotations

from collections import Counter
from datetime import UTC, datetime

import duckdb

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.pages.answers import PageAnswer
from sitemap_ingest.collect.pages.comparison import compared_checks
from sitemap_ingest.collect.pages.departures import DEPARTED
from sitemap_ingest.collect.pages.fetcher import Chain
from sitemap_ingest.collect.pages.lookalikes import LastAnswers, fingerprints
from sitemap_ingest.collect.pages.resources import ResourceMatcher
from sitemap_ingest.collect.pages.visits import Visit
from sitemap_ingest.collect.robots import RobotsFiles
from sitemap_ingest.collect.sitemaps.listing import is_outage, problem
from sitemap_ingest.contracts.pages import PAGES
from sitemap_ingest.contracts.sitemaps import PROBLEMS
from sitemap_ingest.parse.addresses import identity_key, origin_of
from sitemap_ingest.parse.passwords import masked_table
from sitemap_ingest.storage.audits import AuditStore

_PAGES_PER_PART = 10_000


class Records:
    """Collects the rows of the fetched pages. `connection` holds the tables of `ListedPages`."""

    def __init__(
        self, store: AuditStore, connection: duckdb.DuckDBPyConnection, concurrency: int, robots: RobotsFiles
    ) -> None:
        self.counts: Counter[str] = Counter()
        self.final_keys: dict[str, str | None] = {}  # by the key of each page that has a row
        self.pointed_keys: set[str] = set()  # where pages redirect, and their canonicals, on their own origin
        self.is_settled: dict[str, bool] = {}  # by key, whether the page's current content is known
        self.last_answers = LastAnswers(concurrency)
        self._resources = ResourceMatcher(robots)
        self._store = store
        self._connection = connection
        self._pages: list[Row] = []
        self._problems: list[Row] = []
        self._started_at = datetime.now(UTC)
        connection.from_arrow(PAGES.table()).create("checks")

    @property
    def has_outage(self) -> bool:
        """Whether the current content of some page is unknown, because of an outage or a failed rendering."""
        return not all(self.is_settled.values())

    def add_page(self, visit: Visit, chain: Chain) -> None:
        """Record what came of asking for one page."""
        first, last = chain.answers[0], chain.answers[-1]
        is_at_home = chain.final_key == visit.url_key
        hops = chain.answers if len(chain.answers) > 1 else []
        self.final_keys[visit.url_key] = chain.final_key
        found = fingerprints(visit.url_key, chain)
        self.last_answers.note(visit, chain, found)
        if visit.selection != DEPARTED:
            self._count(visit, chain)
        self._pages.append(
            {
                "url": visit.url,
                "url_key": visit.url_key,
                "selection": visit.selection,
                "checked_at": first.checked_at,
                "http_status": first.status,
                "final_status": last.status,
                "final_url": last.url,
                "final_key": chain.final_key,
                "redirect_chain": [answer.url for answer in hops],
                "redirect_statuses": [answer.status for answer in hops],
                "refresh_delays": [answer.refresh_delay for answer in hops],
                "cookieless": last.cookieless,
                "fingerprints": found,
                "response_ms": last.response_ms,
                "error_class": last.error_class,
                "error": last.error,
                "content_type": last.content_type,
                "is_html": last.is_html,
                "is_cut": last.is_cut,
                "canonicals": last.signals.canonicals,
                "directives": last.signals.directives,
                "alternates": last.signals.alternates,
                "sitemap_links": last.signals.sitemap_links,
                "stray_canonical": last.signals.stray_canonical,
                "blocked_resources": self._resources.take_blocked(last.signals),
                "content_hash": last.summary.final_content_hash if is_at_home else None,
                "prev_key": last.signals.prev_url and identity_key(last.signals.prev_url),
                **last.summary._asdict(),
            }
        )
        if len(self._pages) >= _PAGES_PER_PART:
            self._hold_pages()

    def flush(self) -> None:
        """Write the remaining rows. `pages` is written only now, because each row has counts over the whole audit."""
        self._hold_pages()
        if self.final_keys:
            for part in compared_checks(self._connection, self._started_at, _PAGES_PER_PART):
                self._store.add(PAGES, masked_table(part))
        self._store.add(PROBLEMS, masked_table(PROBLEMS.table(self._problems)))

    def _count(self, visit: Visit, chain: Chain) -> None:
        last = chain.answers[-1]
        self.counts.update(("attempted", "failed" if last.error_class else "completed"))
        self.counts["listed"] += visit.is_listed
        self.counts["partial"] += last.is_cut
        self.counts["not_modified"] += last.is_not_modified
        self.is_settled[visit.url_key] = self.is_settled[chain.final_key or visit.url_key] = not (
            is_outage(last.status, last.error_class) or last.has_failed_to_render
        )
        pointed = {chain.final_key, *(canonical["url_key"] for canonical in last.signals.canonicals)} - {visit.url_key}
        self.pointed_keys.update(
            key for key in pointed if isinstance(key, str) and origin_of(key) == origin_of(visit.url_key)
        )
        if reason := _reason_to_skip(visit, last):
            self._problems.append(problem(visit.url, "warning", "fetch", reason))

    def _hold_pages(self) -> None:
        if self._pages:
            self._connection.from_arrow(PAGES.table(self._pages)).insert_into("checks")
            self._pages = []


def _reason_to_skip(visit: Visit, last: PageAnswer) -> str | None:
    """Say why a page gave no content, unless it is listed and so has a finding that says it."""
    if last.has_failed_to_render:
        return f"{last.url} could not be rendered, because its scripts failed to load or did not finish in time."
    if visit.selection != "linked" or last.is_html or last.error_class == "not_followed":
        return None
    return f"A linked page was skipped. {last.error or f'{last.url} is not HTML.'}"
