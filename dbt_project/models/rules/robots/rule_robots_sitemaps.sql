-- Sitemaps whose URL is disallowed by robots.txt: the one that is requested, or else the one that serves the file.

{{ config(materialized='ephemeral') }}
{{ needs_rows('robots_matches') }}

with audits as (

    select
        *,
        {{ robots_context() }} as robots_context
    from {{ ref('stg_audits') }}
    where checks_robots

),

disallowed as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

addresses as (

    select
        audit_id,
        sitemap_id,
        requested_url,
        requested_key,
        unnest([requested_key, if(state = 'read', served_key, null)]) as url_key
    from {{ ref('stg_sources') }}

)

select
    addresses.audit_id,
    addresses.sitemap_id,
    if(addresses.url_key = addresses.requested_key, addresses.requested_url, addresses.url_key) as url,
    addresses.url_key,
    'ROBOTS_SITEMAP_DISALLOWED' as code,
    format('robots.txt disallows {} for the user agent {}.', url, audits.robots_token) as message,
    'disallow: ' || disallowed.pattern as excerpt,
    'Disallow: ' || disallowed.pattern as pattern,
    disallowed.line,
    audits.robots_context as observed
from addresses
inner join audits on addresses.audit_id = audits.audit_id
inner join disallowed on addresses.audit_id = disallowed.audit_id and addresses.url_key = disallowed.url_key
qualify row_number() over (
    partition by addresses.audit_id, addresses.sitemap_id order by addresses.url_key = addresses.requested_key desc
) = 1
