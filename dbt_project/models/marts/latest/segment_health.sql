with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

urls as (

    select * from {{ ref('urls') }}

),

segments as (

    select distinct
        site_id,
        audit_id,
        unnest(segments).name as segment
    from audits

),

totals as (

    select
        urls.audit_id,
        urls.segment,
        count(*) as url_count,
        count(urls.lastmod_raw) as lastmod_count,
        count(*) filter (urls.is_blocked) as blocked_count,
        count(urls.checked_at) as checked_count,
        count(*) filter (urls.is_indexable) as indexable_count,
        count(*) filter (urls.is_redirected) as redirected_count,
        count(*) filter (urls.exclude_reason = 'error') as error_count,
        count(*) filter (urls.is_noindex) as noindex_count,
        count(*) filter (not urls.canonical_matches_loc) as canonicalized_count
    from urls
    semi join segments on urls.audit_id = segments.audit_id and urls.segment = segments.segment
    group by all

)

-- A segment that has lost all its URLs keeps its row.
select
    segments.*,
    coalesce(totals.url_count, 0) as url_count,
    coalesce(totals.lastmod_count, 0) as lastmod_count,
    coalesce(totals.blocked_count, 0) as blocked_count,
    coalesce(totals.checked_count, 0) as checked_count,
    coalesce(totals.indexable_count, 0) as indexable_count,
    coalesce(totals.redirected_count, 0) as redirected_count,
    coalesce(totals.error_count, 0) as error_count,
    coalesce(totals.noindex_count, 0) as noindex_count,
    coalesce(totals.canonicalized_count, 0) as canonicalized_count
from segments
left join totals on segments.audit_id = totals.audit_id and segments.segment = totals.segment
