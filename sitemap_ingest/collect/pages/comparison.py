"""Add the facts of each page's previous check to its new row, so that the lastmod rules need only one audit.

Say a page is listed with one lastmod on Monday, Tuesday and Wednesday, and its words change before Tuesday's check.
Tuesday's row gets one item in `edits`, and Wednesday's row keeps it. If the lastmod moves on Thursday, that row still
shows it, and Friday's starts empty.
"""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

import duckdb
import pyarrow as pa

from sitemap_ingest.collect.pages.lookalikes import MIN_ALIKE
from sitemap_ingest.collect.pages.readings import RENDERED
from sitemap_ingest.contracts.pages import PAGES

MAX_EDITS = 20

# A text that many pages show, such as a maintenance notice, is not the page's own. Its coming and going is no edit.
_LOOKALIKES = f"""
    update checks set is_lookalike = true, content_hash = null
    where url_key in (
        select url_key from (select url_key, unnest(fingerprints) as fingerprint from checks)
        where fingerprint.kind = 'page'
        qualify count(*) over (partition by fingerprint.hash) >= {MIN_ALIKE}
    )
"""
# If a page's sitemap was not fetched in this audit, its lastmod may be out of date. Comparing that with today's text
# could raise a false alarm, so such a check keeps no `content_hash`.
_CURRENT = """
    create table current_checks as
    select
        checks.url_key,
        checks.checked_at,
        if(checks.url_key in (select url_key from unasked_entries), null, checks.content_hash) as content_hash,
        checks.words_hash,
        checks.edit_sums,
        listed.lastmod,
        listed.id is not null as is_listed
    from checks
    left join listed on text_hash(checks.url_key) = listed.id
"""
# A hash's prefix, up to its last colon, says how it was computed. Hashes with different prefixes are never compared.
_PREVIOUS = f"""
    create table previous_checks as
    select
        earlier.url_key,
        earlier.checked_at,
        earlier.content_hash,
        earlier.lastmod,
        earlier.comparison.started_at as started_at,
        if(earlier.lastmod = earlier.previous_lastmod, earlier.edits, []) as edits,
        regexp_extract(earlier.words_hash, '.*:') = regexp_extract(latest.words_hash, '.*:')
            and latest.content_hash is not null as is_compared,
        if(is_compared, earlier.words_hash, null) as words_hash,
        -- Both hashes must differ: a new theme can change which text counts as own words, and leave the text alone.
        is_compared and earlier.words_hash <> latest.words_hash and earlier.content_hash <> latest.content_hash
            as is_changed,
        -- An edit is known by what it did to the letters, or else to the numbers.
        list_transform(latest.edit_sums, lambda total, i: total - earlier.edit_sums[i]) as shifts,
        case
            when not is_changed then null
            when shifts[1] <> 0 or shifts[2] <> 0 then shifts[1] || ' ' || shifts[2]
            else nullif(shifts[3], 0)::varchar
        end as kind,
        latest.is_listed
    from earlier_checks as earlier
    inner join checks using (url_key)
    inner join current_checks as latest using (url_key)
    where starts_with(earlier.content_hash, '{RENDERED}') = starts_with(checks.content_hash, '{RENDERED}')
    qualify row_number() over (partition by earlier.url_key order by earlier.checked_at desc) = 1
"""
_COMPARISON = """
    create table comparison as
    select $started_at as started_at, count(*) as compared, count(*) filter (is_changed) as changed
    from previous_checks
    where is_listed and is_compared
"""
# A change to most pages at once is a new template, and no edit. A page of the rotation may be checked weeks after that
# happened. So each edit gets the counts of the audit with the most changed pages since the page's previous check.
_ROWS = f"""
    with audits as (
        select distinct unnest(comparison) from earlier_checks where comparison.changed > 0
        union all
        select * from comparison
    ),
    kinds as (
        select kind, count(distinct url_key) as page_count
        from (
            select url_key, kind from previous_checks
            union all
            select url_key, unnest(edits).kind from earlier_checks
        )
        where kind is not null
        group by kind
    ),
    shared as (select map(list(kind), list(page_count)) as page_counts from kinds where page_count > 1),
    widest as (
        select stretches.started_at, arg_max(audits, (audits.changed, audits.started_at)) as audit
        from (select distinct started_at from previous_checks where is_changed) as stretches
        inner join audits on stretches.started_at < audits.started_at
        group by all
    )
    select checks.* replace (
        latest.content_hash as content_hash,
        latest.lastmod as lastmod,
        previous.checked_at as previous_checked_at,
        previous.content_hash as previous_content_hash,
        previous.lastmod as previous_lastmod,
        previous.words_hash as previous_words_hash,
        (select this_audit from comparison as this_audit) as comparison,
        list_transform(
            list_concat(previous.edits, if(previous.is_changed, [{{
                previous_checked_at: previous.checked_at,
                checked_at: checks.checked_at,
                compared: widest.audit.compared,
                changed: widest.audit.changed,
                kind: previous.kind,
                alike: 1
            }}], []))[-{MAX_EDITS}:],
            lambda edit: struct_update(edit, alike := greatest(edit.alike, shared.page_counts[edit.kind]))
        ) as edits
    )
    from checks
    cross join shared
    inner join current_checks as latest using (url_key)
    left join previous_checks as previous using (url_key)
    left join widest on previous.started_at = widest.started_at
    order by checks.url_key
"""


def compared_checks(connection: duckdb.DuckDBPyConnection, started_at: datetime, rows: int) -> Iterator[pa.Table]:
    """Yield the table `checks` as `pages`, in parts of `rows`. `connection` holds the tables of `ListedPages` too."""
    connection.execute(_LOOKALIKES)
    connection.execute(_CURRENT)
    connection.execute(_PREVIOUS)
    connection.execute(_COMPARISON, {"started_at": started_at})
    for batch in connection.sql(_ROWS).arrow(rows):
        yield pa.Table.from_batches([batch]).cast(PAGES.schema)
