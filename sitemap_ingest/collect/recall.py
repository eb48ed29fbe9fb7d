"""Read from a site's earlier audits what its next audit needs to know."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache, partial
from itertools import islice
from pathlib import Path

import pyarrow.compute as pc

from sitemap_ingest.collect.memory import Memory, PageMemory, Row
from sitemap_ingest.collect.sitemaps.awaited import awaited_robots, awaited_sitemaps, shows_removals
from sitemap_ingest.collect.sitemaps.listing import is_definite
from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.entries import ENTRIES, FAULTS
from sitemap_ingest.contracts.media import MEDIA_CHECKS
from sitemap_ingest.contracts.pages import COPIES, COVERAGE, PAGES
from sitemap_ingest.contracts.sitemaps import AUDITS, ROBOTS_FILES, SOURCES
from sitemap_ingest.parse.sitemaps.reader import PARSER_VERSION
from sitemap_ingest.storage.audits import StoredAudit, file_path
from sitemap_ingest.storage.landing import Landing
from sitemap_ingest.storage.reader import DamagedFileError, intact_rows, read_rows

# These limits keep the time to read earlier audits from growing over the years.
MAX_RECALLED_AUDITS = 400
MAX_PAGE_CHECKS = 2_000_000
MAX_AUDITS_WITH_COPIES = 30
MAX_ROUNDS = 7

RowCount = Callable[[Path], int | None]
RowsOf = Callable[[Contract], list[Row]]


class _Earlier:
    """A site's earlier audits, newest first. They are read as they are reached. A damaged one is skipped."""

    def __init__(self, landing: Landing, site_id: str) -> None:
        self.ids = landing.ids(site_id)[::-1][:MAX_RECALLED_AUDITS]
        self._landing = landing
        self._opened: dict[str, tuple[StoredAudit, RowsOf] | None] = {}

    def audits(self, ahead: Sequence[Contract] = ()) -> Iterator[tuple[StoredAudit, RowsOf]]:
        """Yield each audit, and a reader of its tables. Those in `ahead` are fetched for 1, 2, 4… audits at once."""
        start = 0
        while ids := self.ids[start : 2 * start + 1]:
            yield from filter(None, self._landing.backend.each(partial(self._open, ahead), ids))
            start += len(ids)

    def tables(self) -> Iterator[RowsOf]:
        """Yield only the readers."""
        return (rows_of for _, rows_of in self.audits())

    def _open(self, ahead: Sequence[Contract], audit_id: str) -> tuple[StoredAudit, RowsOf] | None:
        if audit_id not in self._opened:
            try:
                audit = self._landing.open(audit_id)
                self._opened[audit_id] = audit, cache(partial(_rows, audit))
            except DamagedFileError:
                self._opened[audit_id] = None
        if opened := self._opened[audit_id]:
            for contract in ahead:
                opened[0].parts(contract)
        return opened


def recall(landing: Landing, site_id: str, urls_with_open_findings: Sequence[str], *, with_checks: bool) -> Memory:
    """Return the memory of a site's audits. What is damaged is forgotten, and fetched anew.

    Without `with_checks`, it lacks what is only needed to check pages.
    """
    earlier = _Earlier(landing, site_id)
    latest = next((audit for audit, _ in earlier.audits()), None)
    row_count = cache(intact_rows)
    sources: dict[str, Row] = {}
    reusable: set[str] = set()
    guessed: set[str] = set()
    robots_rules: dict[str, list[str]] = {}
    admissions: dict[str, Row] = {}
    listing: list[Path] = []
    unretracted: list[Path] = []
    last_complete_url_count = None
    earlier_url_count = always_failed = None
    for audit, rows_of in earlier.audits(ahead=[SOURCES, ROBOTS_FILES, AUDITS]):
        for contract in (ENTRIES, FAULTS):
            audit.file_parts(contract)  # Fetches them all at once.
        rows = [source for source in rows_of(SOURCES) if source["file_key"]]
        read = [source for source in rows if source["state"] == "read"]
        for source in rows:
            if sources.setdefault(source["sitemap_id"], source) is source and _is_reusable(audit, source, row_count):
                reusable.add(source["sitemap_id"])
        if audit is latest:
            guessed = {source["sitemap_id"] for source in read if source["provenance"] == "guessed-path"}
        entries = _intact([_entries(audit, source) for source in read if source["kind"] != "index"], row_count)
        listing = listing or entries
        unretracted += entries
        for file in rows_of(ROBOTS_FILES):
            if file["admitted"] is not None:
                admissions.setdefault(file["origin"], {name: file[name] for name in ("shut_out", "admitted")})
            if is_definite(file["status"], file["error_class"]):
                robots_rules.setdefault(file["origin"], file["rules"] or [])
            elif file["previous_rules"] is not None:
                robots_rules.setdefault(file["origin"], file["previous_rules"])
        for row in rows_of(AUDITS):
            last_complete_url_count = row["distinct_url_count" if row["is_complete"] else "last_complete_url_count"]
        if any(map(shows_removals, rows_of(AUDITS))):
            earlier_url_count = rows_of(AUDITS)[0]["distinct_url_count"]
            always_failed = frozenset(row["sitemap_id"] for row in rows_of(SOURCES) if row["state"] == "failed")
            break
    media = _intact(latest.parts(MEDIA_CHECKS), row_count) if latest else []
    now = datetime.now(UTC)
    return Memory(
        is_first=not earlier.ids,
        last_complete_url_count=last_complete_url_count,
        earlier_url_count=earlier_url_count,
        always_failed=always_failed,
        sources=sources,
        reusable=frozenset(reusable),
        guessed=frozenset(guessed),
        robots_rules=robots_rules,
        admissions=admissions,
        pages=PageMemory(
            _page_checks(earlier) if with_checks else (),
            latest,
            listing,
            urls_with_open_findings,
            unretracted=unretracted,
            media=media,
            copies=_copies(earlier) if with_checks else (),
            rotated_to=_rotated_to(earlier) if with_checks else None,
        ),
        awaited=awaited_sitemaps(earlier.tables(), now),
        awaited_robots=awaited_robots(earlier.tables(), now),
        long_wait_urls=next(
            (row["long_wait_urls"] or () for rows_of in earlier.tables() for row in rows_of(AUDITS)), ()
        ),
    )


def _rows(audit: StoredAudit, contract: Contract) -> list[Row]:
    try:
        return list(audit.read(contract).to_pylist())
    except DamagedFileError:
        return []


def _entries(audit: StoredAudit, source: Row) -> Path:
    return audit.backend.fetch(file_path(audit.folder, source["file_key"], ENTRIES), is_immutable=True)


def _is_reusable(audit: StoredAudit, source: Row, row_count: RowCount) -> bool:
    """Whether a file's stored rows can stand in for a download: they are today's parser's, and none is lost."""
    contracts = (ENTRIES, FAULTS) if source["file_key"] in audit.faulty_keys else (ENTRIES,)
    paths = audit.backend.fetch_rows(file_path(audit.folder, source["file_key"], contract) for contract in contracts)
    return audit.parser_version == PARSER_VERSION and source["is_whole"] and _intact(paths, row_count) == paths


def _intact(paths: Sequence[Path], row_count: RowCount) -> list[Path]:
    return [path for path in dict.fromkeys(paths) if row_count(path) is not None]


def _rotated_to(earlier: _Earlier) -> str | None:
    return next((row["rotated_to"] for rows_of in earlier.tables() for row in rows_of(COVERAGE)), None)


def _page_checks(earlier: _Earlier) -> list[Path]:
    """Return the checks of the last MAX_ROUNDS. All checks of a sweep count, but only those of a sample that rotate."""
    paths: list[Path] = []
    total = rounds = 0.0
    for audit, rows_of in earlier.audits(ahead=[PAGES, COVERAGE]):
        paths += (intact := _intact(audit.parts(PAGES), intact_rows))
        checks = read_rows(intact, PAGES, ["selection", "content_hash"])
        total += len(checks)
        listed = sum(row["deduplicated"] for row in rows_of(COVERAGE))
        # An outage is no round, so that it does not make us forget the pages' texts.
        if listed and 2 * checks["content_hash"].null_count < len(checks):
            is_full = len(checks) >= listed or any(row["mode"] == "full" for row in rows_of(COVERAGE))
            moving_on = checks if is_full else checks.filter(pc.equal(checks["selection"], "rotation"))
            rounds += min(1, len(moving_on) / listed)
        if total >= MAX_PAGE_CHECKS or rounds >= MAX_ROUNDS:
            break
    return paths


def _copies(earlier: _Earlier) -> list[Path]:
    """Return the copies back to an audit that had every page, or that found the site's validators to be stale."""
    paths: list[Path] = []
    for audit, rows_of in islice(earlier.audits(ahead=[COPIES, COVERAGE]), MAX_AUDITS_WITH_COPIES):
        paths += _intact(audit.parts(COPIES), intact_rows)
        if any(row["stale_validator_url"] or _has_every_page(row) for row in rows_of(COVERAGE)):
            break
    return paths


def _has_every_page(coverage: Row) -> bool:
    return bool(coverage["mode"] == "full" and not coverage["skipped"] and coverage["completed"])
