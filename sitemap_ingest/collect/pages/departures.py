"""Find the URLs that have left the sitemaps, and those that an open finding waits for, to see what became of them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import duckdb

from sitemap_ingest.collect.memory import PageMemory
from sitemap_ingest.collect.pages.queries import open_parts, within_prefixes
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.collect.pages.visits import Visit
from sitemap_ingest.contracts.entries import ENTRIES

DEPARTED = "departed"

_ROWS_AT_ONCE = 1_000
# Those that have just left come first, in the order of the panel. The others follow, the longest unchecked first.
_DEPARTED = """
    with unlisted as (
        select url_key, arg_min(url, (not has_just_left, url)) as url, bool_or(has_just_left) as has_just_left
        from (
            select url, url_key, true as has_just_left from retired_entries where url_key is not null
            union all
            select url_key, url_key, false from open_findings
        ) as known
        anti join entries on text_hash(known.url_key) = text_hash(entries.url_key)
        group by url_key
    )
    select url, url_key, if(has_just_left, null, coalesce(checked_at, '-infinity')) as waits_since
    from unlisted
    left join last_checks using (url_key)
"""


def departures(
    connection: duckdb.DuckDBPyConnection, scope: Scope, memory: PageMemory, listing: Sequence[Path], most: int
) -> list[Visit]:
    """Return the URLs that we may fetch. `connection` holds the tables of `ListedPages`."""
    # Stored files are named by a hash of their content, so only a file that is gone can have lost a URL.
    retired = sorted(set(memory.unretracted) - set(listing))
    if not (retired or memory.urls_with_open_findings):
        return []
    open_parts(connection, "retired_entries", ENTRIES, retired)
    rows = within_prefixes(connection.sql(_DEPARTED), scope).order("waits_since nulls first, md5_number_lower(url_key)")
    with rows.select("url", "url_key").arrow(_ROWS_AT_ONCE) as batches:
        visits = (Visit(**row, selection=DEPARTED) for batch in batches for row in batch.to_pylist())
        return list(islice((visit for visit in visits if not scope.obstacle(visit.url_key)), most))
