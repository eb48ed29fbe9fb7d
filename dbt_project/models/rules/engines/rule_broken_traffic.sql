-- Pages that had clicks, and no longer end at an indexable page of their own. An unlisted page may have been removed on
-- purpose, so it is reported only if it had at least `min_unlisted_clicks` recent clicks.

{{ config(materialized='ephemeral') }}
{{ needs_rows('log_hours', 'console_reports') }}

with pages as (

    select pages.* from {{ ref('int_engine_pages') }} as pages
    inner join {{ ref('int_engine_audits') }} as audits on pages.audit_id = audits.audit_id
    where
        pages.clicks > 0
        and (pages.is_listed or (
            pages.clicks >= {{ var('min_unlisted_clicks') }}
            and pages.clicks_to >= {{ utc_day('audits.started_at') }} - {{ var('funnel_days') }}
        ))

),

-- Google often shows a page in spite of its canonical, so that is a fault only where it is new.
broken as (

    select * from {{ ref('int_current_versions') }}
    where fault not in ('canonical', 'other host') or has_broken

)

select
    pages.audit_id,
    pages.sitemap_id,
    pages.position,
    pages.url,
    pages.url_key,
    'TRAFFIC_PAGE_BROKEN' as code,
    format(
        '{} had {} from Google, and {}.', pages.url, {{ number_of('pages.clicks', "'click'") }},
        regexp_replace(
            'now ' || if(pages.is_blocked, 'is blocked by robots.txt', {{ fault_phrase('broken') }}),
            '^now is', 'is now'
        )
    ) as message,
    if(pages.is_blocked, 'blocked', replace(broken.fault, 'other host', 'canonical')) as pattern,
    'version' as recheck
from pages
left join broken on pages.audit_id = broken.audit_id and pages.url_key = broken.url_key
where pages.is_blocked or broken.url_key is not null
