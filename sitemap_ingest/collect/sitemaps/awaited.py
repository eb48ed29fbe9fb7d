"""Find the sitemaps and robots.txt files that recent audits read, so that the next audit notices if one is missing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

from sitemap_ingest.collect.memory import PATIENCE, Awaited, Row
from sitemap_ingest.collect.sitemaps.listing import is_definite, is_down
from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.sitemaps import AUDITS, ROBOTS_FILES, SOURCES

# Gives the rows of one audit's tables.
AuditRows = Callable[[Contract], list[Row]]


def shows_removals(audit: Row) -> bool:
    """Read a row of `audits`. Formats 1 and 2 did not store this column."""
    return bool(audit["shows_removals"] or audit["is_complete"])


def awaited_sitemaps(audits: Iterable[AuditRows], now: datetime) -> dict[str, Awaited]:
    """Return the files that were read by the last audit that showed removals, or since. `audits` come newest first."""
    awaited: dict[str, Awaited] = {}
    for audit, rows in _recent(audits, now):
        files = [file for file in rows(ROBOTS_FILES) if file["is_site"]]
        origin = files[0]["origin"] if files else None
        declared = frozenset(line["url"] for file in files for line in file["sitemaps"] if line["url"])
        is_known = all(is_definite(file["status"], file["error_class"]) for file in files)
        for source in rows(SOURCES):
            if source["state"] == "read":
                earlier = Awaited(source, audit["site_url"], origin, declared if is_known else None)
                awaited.setdefault(source["sitemap_id"], earlier)
        if shows_removals(audit):
            break
    return awaited


def awaited_robots(audits: Iterable[AuditRows], now: datetime) -> frozenset[str]:
    """Return the origins whose robots.txt held rules or sitemaps at its last definite answer."""
    had_content: dict[str, bool] = {}
    asked: set[str] = set()
    for _, rows in _recent(audits, now):
        for file in rows(ROBOTS_FILES):
            asked.add(file["origin"])
            if is_definite(file["status"], file["error_class"]):
                had_content.setdefault(file["origin"], bool(file["rules"] or file["sitemaps"]))
        if asked <= had_content.keys():
            break
    return frozenset(origin for origin in had_content if had_content[origin])


def _recent(audits: Iterable[AuditRows], now: datetime) -> Iterator[tuple[Row, AuditRows]]:
    """Yield the audits of the last PATIENCE and one more, so that a site that is audited monthly has one too.

    An audit that found the site down does not end the wait, so an outage of any length is the same fault.
    """
    for rows in audits:
        for audit in rows(AUDITS):
            yield audit, rows
            files = [file for file in rows(ROBOTS_FILES) if file["is_site"]]
            was_down = any(is_down(file["status"], file["error_class"]) for file in files)
            if now - audit["started_at"] >= PATIENCE and not was_down:
                return
