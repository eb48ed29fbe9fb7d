-- Children that their index dates over a day before their newest entry. A crawler that trusts the index skips them.

{{ config(materialized='ephemeral') }}
{{ needs_rows("sources where generated_at is not null and state = 'read'") }}

with sources as (

    select
        *,
        {{ listed_address() }} as url
    from {{ ref('stg_sources') }}
    where state = 'read'

),

-- Invalid and impossible dates have codes of their own, and a year or a month is too vague to be a day behind.
index_dates as (

    select
        audit_id,
        sitemap_id,
        url_key,
        max(lastmod) as lastmod,
        arg_max(lastmod_raw, lastmod) as lastmod_raw
    from {{ ref('stg_entries') }}
    where
        kind = 'index' and strlen(lastmod_raw) >= 10 and lastmod >= timestamptz '1991-01-01 00:00:00+00'
        and {{ has_valid_lastmod() }}
    group by all

),

children as (

    select
        children.audit_id,
        children.sitemap_id,
        children.url,
        index_dates.lastmod_raw as index_date,
        strlen(index_dates.lastmod_raw) = 10 as is_date_only,
        -- A date without a time stands for the last moment of its day.
        epoch_ms(index_dates.lastmod) + epoch_ms(interval 1 day) * if(is_date_only, 2, 1) - is_date_only::int as due_ms,
        -- A later lastmod is in the future, is the time of our request, or is newer than our copy of the index.
        epoch_ms(least(audits.started_at, indexes.fetched_at, children.downloaded_at)) - epoch_ms(interval 1 minute)
            as known_ms
    from sources as children
    inner join sources as indexes
        on children.audit_id = indexes.audit_id and children.parent_sitemap_id = indexes.sitemap_id
    inner join index_dates
        on
            indexes.audit_id = index_dates.audit_id
            and indexes.sitemap_id = index_dates.sitemap_id
            and coalesce(children.requested_key, children.served_key) = index_dates.url_key
    inner join {{ ref('stg_audits') }} as audits on children.audit_id = audits.audit_id

),

stale as (

    select
        children.audit_id,
        children.sitemap_id,
        children.url,
        children.index_date,
        arg_max(listed.lastmod_raw, (listed.lastmod, listed.lastmod_raw)) as newest_date
    from {{ ref('int_listed_urls') }} as listed
    inner join children on listed.audit_id = children.audit_id and listed.sitemap_id = children.sitemap_id
    -- The cheap test stands in a `case`, because DuckDB may evaluate the conditions of a `where` in any order.
    where
        case
            when epoch_ms(listed.lastmod) > children.due_ms and epoch_ms(listed.lastmod) <= children.known_ms
                then {{ has_valid_lastmod() }} and not coalesce(
                -- A date without a time is probably in the entry's own time zone.
                    children.is_date_only
                    and try_cast(left(listed.lastmod_raw, 10) as date) - try_cast(children.index_date as date) <= 1,
                    false
                )
        end
    group by all

)

select
    stale.audit_id,
    stale.sitemap_id,
    stale.url,
    'INDEX_LASTMOD_STALE' as code,
    format(
        'The index dates {} at {}, but that file has an entry of {}.', stale.url, stale.index_date, stale.newest_date
    ) as message,
    stale.index_date as excerpt
from stale
-- If the child's dates are only the time of a build, the index may well have the true one.
anti join {{ ref('rule_generated_lastmods') }} as stamped
    on stale.audit_id = stamped.audit_id and stale.sitemap_id = stamped.sitemap_id
