-- Listed URLs that robots.txt disallows, or whose robots.txt could not be read.

{{ config(materialized='ephemeral') }}
{{ needs_rows('robots_files') }}

with audits as (

    select
        *,
        {{ robots_context() }} as robots_context
    from {{ ref('stg_audits') }}
    where checks_robots

),

listed as (

    select * from {{ ref('int_listed_urls') }}

),

disallowed as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

undecided as (

    select * from {{ ref('int_robots_origins') }}
    where not is_decided

),

hints as (

    select distinct
        audit_id,
        url_key,
        remediation_hint
    from {{ ref('int_page_noindexes') }}
    where remediation_hint is not null

)

select
    listed.audit_id,
    listed.sitemap_id,
    listed.url,
    listed.url_key,
    if(undecided.origin is null, 'ROBOTS_DISALLOWED', 'ROBOTS_INDETERMINATE') as code,
    if(
        undecided.origin is null,
        'robots.txt disallows ' || listed.url || ' for the user agent ' || audits.robots_token || '.',
        'Whether ' || listed.url || ' may be crawled is unknown, because its robots.txt could not be read.'
    ) as message,
    coalesce(undecided.error, 'disallow: ' || disallowed.pattern) as excerpt,
    -- The rule's text names the cause. Its line number would change whenever a line is added above it.
    case when undecided.origin is null then 'Disallow: ' || disallowed.pattern end as pattern,
    disallowed.line,
    case when undecided.origin is not null then [undecided.origin] end as link_values,
    hints.remediation_hint,
    audits.robots_context as observed
from listed
inner join audits on listed.audit_id = audits.audit_id
left join disallowed on listed.audit_id = disallowed.audit_id and listed.url_key = disallowed.url_key
left join undecided on listed.audit_id = undecided.audit_id and listed.origin = undecided.origin
left join hints on listed.audit_id = hints.audit_id and listed.url_key = hints.url_key
where disallowed.url_key is not null or undecided.origin is not null
