"""Read from a site's earlier audits what its next audit needs to know."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path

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
from sitemap_ingest.storage.reader import DamagedFileError, intact_rows, read_rows

# These limits keep the time to read earlier audits from growing over the years.
MAX_RECALLED_AUDITS = 400
MAX_PAGE_CHECKS = 2_000_000
MAX_AUDITS_WITH_COPIES = 30
# Once there are this many checks, the search ends after this many audits that read the text of most listed pages.
_FEW_PAGE_CHECKS = 20_000
MAX_FULL_AUDITS = 7

RowCount = Callable[[Path], int | None]
RowsOf = Callable[[Contract], list[Row]]


def recall(
    audit_ids: Sequence[str], open_audit: Callable[[str], StoredAudit], urls_with_open_findings: Sequence[str]
) -> Memory:
    """Return the memory of these audits, which come oldest first. What is damaged is forgotten, and fetched anew."""
    audits = list(_newest_first(audit_ids, open_audit))
    tables = [cache(partial(_rows, audit)) for audit in audits]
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
    for audit, rows_of in zip(audits, tables, strict=True):
        rows = [source for source in rows_of(SOURCES) if source["file_key"]]
        read = [source for source in rows if source["state"] == "read"]
        for source in rows:
            if sources.setdefault(source["sitemap_id"], source) is source and _is_reusable(audit, source, row_count):
                reusable.add(source["sitemap_id"])
        if audit is audits[0]:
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
    media = _intact(audits[0].parts(MEDIA_CHECKS), row_count) if audits else []
    now = datetime.now(UTC)
    return Memory(
        is_first=not audit_ids,
        last_complete_url_count=last_complete_url_count,
        earlier_url_count=earlier_url_count,
        always_failed=always_failed,
        sources=sources,
        reusable=frozenset(reusable),
        guessed=frozenset(guessed),
        robots_rules=robots_rules,
        admissions=admissions,
        pages=PageMemory(
            _page_checks(audits, tables),
            next(iter(audits), None),
            listing,
            urls_with_open_findings,
            unretracted=unretracted,
            media=media,
            copies=_copies(audits, tables),
        ),
        awaited=awaited_sitemaps(tables, now),
        awaited_robots=awaited_robots(tables, now),
        long_wait_urls=next((row["long_wait_urls"] or () for rows_of in tables for row in rows_of(AUDITS)), ()),
    )


def _newest_first(audit_ids: Sequence[str], open_audit: Callable[[str], StoredAudit]) -> Iterator[StoredAudit]:
    for audit_id in reversed(audit_ids[-MAX_RECALLED_AUDITS:]):
        try:
            yield open_audit(audit_id)
        except DamagedFileError:
            continue


def _rows(audit: StoredAudit, contract: Contract) -> list[Row]:
    try:
        return list(audit.read(contract).to_pylist())
    except DamagedFileError:
        return []


def _entries(audit: StoredAudit, source: Row) -> Path:
    return file_path(audit.folder, source["file_key"], ENTRIES)


def _is_reusable(audit: StoredAudit, source: Row, row_count: RowCount) -> bool:
    """Whether a file's stored rows can stand in for a download: they are today's parser's, and none is lost."""
    contracts = (ENTRIES, FAULTS) if source["file_key"] in audit.faulty_keys else (ENTRIES,)
    paths = [file_path(audit.folder, source["file_key"], contract) for contract in contracts]
    return audit.parser_version == PARSER_VERSION and source["is_whole"] and _intact(paths, row_count) == paths


def _intact(paths: Sequence[Path], row_count: RowCount) -> list[Path]:
    return [path for path in dict.fromkeys(paths) if row_count(path) is not None]


def _page_checks(audits: Sequence[StoredAudit], tables: Sequence[RowsOf]) -> list[Path]:
    paths: list[Path] = []
    total = full_audits = 0
    for audit, rows_of in zip(audits, tables, strict=True):
        counts = {path: count for path in audit.parts(PAGES) if (count := intact_rows(path))}
        paths += counts
        total += sum(counts.values())
        if total > _FEW_PAGE_CHECKS and any(map(_has_every_page, rows_of(COVERAGE))):
            hashes = read_rows([*counts], PAGES, ["content_hash"])["content_hash"]
            full_audits += 2 * hashes.null_count < len(hashes)
        if total >= MAX_PAGE_CHECKS or full_audits >= MAX_FULL_AUDITS:
            break
    return paths


def _copies(audits: Sequence[StoredAudit], tables: Sequence[RowsOf]) -> list[Path]:
    """Return the copies back to an audit that had every page, or that found the site's validators to be stale."""
    paths: list[Path] = []
    for audit, rows_of in zip(audits[:MAX_AUDITS_WITH_COPIES], tables, strict=False):
        paths += _intact(audit.parts(COPIES), intact_rows)
        if any(row["stale_validator_url"] or _has_every_page(row) for row in rows_of(COVERAGE)):
            break
    return paths


def _has_every_page(coverage: Row) -> bool:
    return bool(coverage["mode"] == "full" and not coverage["skipped"] and coverage["completed"])
