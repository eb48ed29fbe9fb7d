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
    coalesce(columns(totals.* exclude (audit_id, segment)), 0)
from segments
left join totals on segments.audit_id = totals.audit_id and segments.segment = totals.segment
