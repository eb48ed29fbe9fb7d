-- Indexable pages whose own scripts or styles robots.txt disallows: one result for each page and rule.

{{ config(materialized='ephemeral') }}

with disallowed as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

resources as (

    select
        pages.audit_id,
        pages.url,
        pages.url_key,
        pages.final_url,
        pages.final_key,
        audits.robots_token,
        unnest(pages.blocked_resources) as resource
    from {{ ref('int_page_checks') }} as pages
    inner join {{ ref('stg_audits') }} as audits on pages.audit_id = audits.audit_id
    anti join disallowed on pages.audit_id = disallowed.audit_id and pages.url_key = disallowed.url_key
    anti join disallowed as ends on pages.audit_id = ends.audit_id and pages.final_key = ends.url_key
    where audits.checks_robots and not pages.is_withheld and pages.final_state not in ('error', 'soft_404', 'noindex')

),

blocked as (

    select
        resources.* exclude (resource),
        'Disallow: ' || resource.pattern as pattern,
        min(resource.line) as robots_line,
        min(resource.url_key) as excerpt,
        count(*) > 1 as has_more
    from resources
    anti join {{ ref('platform_scripts') }} as platforms
        on contains(split_part(resource.url_key, '?', 1), platforms.path_part)
    group by all

)

select
    audit_id,
    url_key,
    'PAGE_RESOURCE_DISALLOWED' as code,
    {{ answering_page() }} || format(
        'loads {}{}, which "{}" on line {} of robots.txt blocks for the user agent {}.',
        excerpt, if(has_more, ' and other files', ''), pattern, robots_line, robots_token
    ) as message,
    excerpt,
    pattern,
    pattern as detail
from blocked
