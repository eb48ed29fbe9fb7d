"""The tables from which pages are chosen. DuckDB does the work, so only a chosen page becomes a Python object."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import duckdb
import pyarrow as pa

from sitemap_ingest.collect.memory import PageMemory
from sitemap_ingest.collect.pages.queries import keys_of, open_parts, register_keys, within_prefixes
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.collect.pages.visits import Selection
from sitemap_ingest.contracts.entries import ENTRIES
from sitemap_ingest.contracts.pages import PAGES
from sitemap_ingest.contracts.sitemaps import ROBOTS_MATCHES
from sitemap_ingest.parse.addresses import host_of, identity_key

# `id` is a fast hash for joins. `lot` orders the pages for sampling: MD5 is slower, but every release of DuckDB gives
# the same value, so the sample stays the same.
_LISTED = """
    create table listed as
    select text_hash(url_key) as id, min(md5_number_lower(url_key)) as lot, max(lastmod) as lastmod
    from eligible
    group by id
"""
_LAST_CHECKS = "create view last_checks as select url_key, max(checked_at) as checked_at from earlier_checks group by 1"

# The target of a listed URL's redirect counts as listed. The redirect is reported, so its target need not be.
_AMONG = """
    select url_key from listed inner join candidates on id = text_hash(url_key)
    union all
    select url_key from candidates semi join redirect_ends using (url_key)
"""
_REDIRECT_ENDS = """
    create table if not exists redirect_ends as
    select arg_max_null(final_key, checked_at) as url_key from earlier_checks
    where text_hash(earlier_checks.url_key) in (select id from listed)
    group by earlier_checks.url_key
    having arg_max_null(final_key, checked_at) <> earlier_checks.url_key
"""


class ListedPages:
    """The listed pages that we may fetch, and what earlier audits know of them, as tables in a connection.

    Attributes:
        flawed: The keys of the pages with open findings.
        hosts: The hosts of the listed pages that we may fetch.
        has_closed_origin: Whether a robots.txt that cannot be read keeps us from some listed pages.
        kept_out: How many listed pages we may not fetch because of robots.txt.
    """

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        scope: Scope,
        listing: Sequence[Path],
        robots_matches: Sequence[Path],
        memory: PageMemory,
    ) -> None:
        self._connection = connection
        open_parts(connection, "entries", ENTRIES, listing)
        open_parts(connection, "robots_matches", ROBOTS_MATCHES, robots_matches)
        # Stored files are named by a hash of their content, so only added or removed files can contain a change.
        added = sorted(set(listing) - set(memory.listing)) if memory.listing else []
        open_parts(connection, "added_entries", ENTRIES, added)
        open_parts(connection, "removed_entries", ENTRIES, sorted(set(memory.listing) - set(listing)))
        open_parts(connection, "unasked_entries", ENTRIES, memory.unasked)
        open_parts(connection, "earlier_checks", PAGES, memory.checks)
        connection.execute(_LAST_CHECKS)
        self.flawed = list(filter(None, map(identity_key, memory.urls_with_open_findings)))
        register_keys(connection, "open_findings", self.flawed)
        clicked = [key for key in memory.urls_with_clicks if scope.has_host(key) and scope.has_path(key)]
        places = pa.array(range(len(clicked)), pa.int64())
        connection.register("clicked", pa.table({"url_key": pa.array(clicked, pa.string()), "place": places}))
        origins = connection.sql("select distinct origin from entries where origin is not null order by 1").fetchall()
        own = [origin for (origin,) in origins if scope.has_host(f"{origin}/")]
        reachable = [origin for origin in own if not scope.robots.is_closed(origin)]
        self.has_closed_origin = len(reachable) < len(own)
        connection.register("origins", pa.table({"origin": pa.array(reachable, pa.string())}))
        allowed = connection.sql("""
            select url, url_key, lastmod from entries
            semi join origins using (origin)
            anti join (select url_key from robots_matches where is_forbidden) using (url_key)
        """)
        within_prefixes(allowed, scope).create_view("eligible")
        self.hosts = frozenset(map(host_of, reachable))
        self.kept_out = self._count_kept_out(scope, closed=sorted(set(own) - set(reachable)))

    def count(self) -> Selection:
        """Count the pages, and choose none."""
        return Selection(
            *self._connection.sql("select count(*), count(distinct text_hash(url_key)) from eligible").fetchall()[0]
        )

    def index(self) -> Selection:
        """Create the table `listed`, with a row for each page, and count the pages."""
        self._connection.execute(_LISTED)
        counts = self._connection.sql("select (select count(*) from eligible), count(*) from listed").fetchall()[0]
        return Selection(counts[0], counts[1], hosts=self.hosts)

    def among(self, url_keys: Sequence[str]) -> set[str]:
        """Return those of these addresses that are listed, or that a listed one redirects to. Call `index` first."""
        register_keys(self._connection, "candidates", url_keys)
        self._connection.execute(_REDIRECT_ENDS)
        return set(keys_of(self._connection, _AMONG))

    def _count_kept_out(self, scope: Scope, closed: Sequence[str]) -> int:
        self._connection.register("closed", pa.table({"origin": pa.array(closed, pa.string())}))
        kept_out = self._connection.sql("""
            select url_key from entries semi join closed using (origin)
            union all
            select url_key from entries
            semi join origins using (origin)
            semi join (select url_key from robots_matches where is_forbidden) using (url_key)
        """)
        return int(within_prefixes(kept_out, scope).aggregate("count(distinct text_hash(url_key))").fetchall()[0][0])
