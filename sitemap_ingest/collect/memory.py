"""What a collector may know of earlier audits, and how it reports its progress."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

from sitemap_ingest.storage.audits import StoredAudit

Row = dict[str, Any]

# How long a sitemap or a robots.txt is waited for, from the first audit that missed it.
PATIENCE = timedelta(days=7)

# A progress callback. It gets what is counted ("sitemaps", "pages"), the number done, and the total if known.
Progress = Callable[[str, int, int | None], None]


def no_progress(what: str, done: int, total: int | None) -> None:
    """Report nothing."""


@dataclass(frozen=True)
class PageMemory:
    """What earlier audits know of a site's pages, as Parquet files. The defaults are a first audit."""

    checks: Sequence[Path] = ()  # `pages` of recent audits
    previous: StoredAudit | None = None  # the previous audit, whose content is carried over an outage
    listing: Sequence[Path] = ()  # entries of the most recent audit that listed at least one URL
    urls_with_open_findings: Sequence[str] = ()
    unasked: Sequence[Path] = ()  # entries that this audit reused without a request. Their lastmod may be stale
    unretracted: Sequence[Path] = ()  # the entries of the last audit that showed removals, and of every later one
    old_urls: Sequence[tuple[str, str]] = ()  # the address and key of each URL that a migration asks for
    urls_with_clicks: Sequence[str] = ()  # identity keys, the most clicked first
    media: Sequence[Path] = ()  # `media_checks` of the previous audit
    copies: Sequence[Path] = ()  # `copies` of recent audits
    rotated_to: str | None = None  # the key of the page at which the rotation or the sweep ended


@dataclass(frozen=True)
class Awaited:
    """A sitemap that a recent audit read, and the state of the site at that time."""

    source: Row
    site_url: str
    robots_origin: str | None
    declared: frozenset[str] | None  # the sitemaps that robots.txt named; None if it gave no definite answer

    def was_found_on(self, site_url: str) -> bool:
        """Whether a search of this site found it, rather than the settings or an index naming it."""
        return not self.source["depth"] and self.source["provenance"] != "seed" and self.site_url == site_url


@dataclass(frozen=True)
class Memory:
    """What earlier audits know of a site. The defaults are a first audit."""

    is_first: bool = True
    last_complete_url_count: int | None = None
    # Of the last audit that showed removals, if there is one: its distinct URLs, and the ids of its failed sitemaps.
    earlier_url_count: int | None = None
    always_failed: frozenset[str] | None = None
    # By `sitemap_id`, the `sources` row of the last time that a file was read, back to that audit.
    sources: Mapping[str, Row] = field(default_factory=dict)
    # The ids among them whose stored rows come from today's parser and can stand in for a download.
    reusable: frozenset[str] = frozenset()
    # The ids that the previous audit found at a guessed path.
    guessed: frozenset[str] = frozenset()
    robots_rules: Mapping[str, list[str]] = field(default_factory=dict)  # by origin
    admissions: Mapping[str, Row] = field(default_factory=dict)  # by origin, the last `shut_out` and `admitted`
    pages: PageMemory = PageMemory()
    # By `sitemap_id`, the files that the previous audit read, or that have been missing for less than PATIENCE.
    awaited: Mapping[str, Awaited] = field(default_factory=dict)
    # The same for the origins whose robots.txt held rules or sitemaps.
    awaited_robots: frozenset[str] = frozenset()
    long_wait_urls: Sequence[str] = ()  # the addresses whose last answer asked for too long a wait
