-- Addresses that robots.txt disallows or gives no verdict on, and faults and changes of the file itself.

with audits as (

    select
        *,
        to_json(struct_pack(
            product_token := robots_token, policy_ruleset := robots_policy, matcher_backend := robots_matcher
        ))::varchar as robots_context
    from {{ ref('stg_audits') }}

),

listed as (

    select * from {{ ref('int_listed_urls') }}

),

origins as (

    select * from {{ ref('int_robots_origins') }}

),

robots_files as (

    select
        *,
        origin || '/robots.txt' as url
    from {{ ref('stg_robots_files') }}

),

disallowed as (

    select
        matches.*,
        audits.robots_token,
        audits.robots_context,
        'disallow: ' || matches.pattern as excerpt
    from {{ ref('stg_robots_matches') }} as matches
    inner join audits on matches.audit_id = audits.audit_id
    where audits.checks_robots and matches.pattern is not null

),

undecided as (

    select
        origins.*,
        audits.robots_context
    from origins
    inner join audits on origins.audit_id = audits.audit_id
    where audits.checks_robots and not origins.is_decided

),

hints as (

    select distinct
        audit_id,
        url_key,
        remediation_hint
    from {{ ref('int_page_noindexes') }}
    where remediation_hint is not null

),

sitemap_lines as (

    select
        audit_id,
        url,
        unnest(sitemaps) as declared
    from robots_files
    where is_site

),

changes as (

    select
        files.audit_id,
        files.url,
        list_filter(files.rules, lambda r: not list_contains(files.previous_rules, r)) as added,
        list_filter(files.previous_rules, lambda r: not list_contains(files.rules, r)) as removed
    from robots_files as files
    inner join origins on files.audit_id = origins.audit_id and files.origin = origins.origin
    where (origins.is_read or origins.is_missing) and files.rules <> files.previous_rules

)

select
    listed.audit_id,
    listed.sitemap_id,
    listed.url,
    listed.url_key,
    if(undecided.origin is null, 'ROBOTS_DISALLOWED', 'ROBOTS_INDETERMINATE') as code,
    if(
        undecided.origin is null,
        'robots.txt disallows ' || listed.url || ' for the user agent ' || disallowed.robots_token || '.',
        'Whether ' || listed.url || ' may be crawled is unknown, because its robots.txt could not be read.'
    ) as message,
    coalesce(undecided.error, disallowed.excerpt) as excerpt,
    disallowed.line,
    hints.remediation_hint,
    coalesce(undecided.robots_context, disallowed.robots_context) as observed
from listed
left join disallowed on listed.audit_id = disallowed.audit_id and listed.url_key = disallowed.url_key
left join undecided on listed.audit_id = undecided.audit_id and listed.origin = undecided.origin
left join hints on listed.audit_id = hints.audit_id and listed.url_key = hints.url_key
where disallowed.url_key is not null or undecided.origin is not null

union all by name
select
    sources.audit_id,
    sources.sitemap_id,
    sources.requested_url as url,
    sources.requested_key as url_key,
    'ROBOTS_SITEMAP_DISALLOWED' as code,
    format('robots.txt disallows {} for the user agent {}.', sources.requested_url, disallowed.robots_token) as message,
    disallowed.excerpt,
    disallowed.line,
    disallowed.robots_context as observed
from {{ ref('stg_sources') }} as sources
inner join disallowed on sources.audit_id = disallowed.audit_id and sources.requested_key = disallowed.url_key
where sources.depth = 0

union all by name
select
    audit_id,
    url,
    url as url_key,
    'ROBOTS_SITEMAP_RELATIVE' as code,
    format('The Sitemap: line "{}" is not an absolute address.', declared.value) as message,
    declared.value as excerpt,
    declared.line,
    declared.value as detail
from sitemap_lines
where not regexp_matches(declared.value, '(?i)^https?://')

union all by name
select
    audit_id,
    url,
    url as url_key,
    'ROBOTS_CHANGED' as code,
    format('The rules of {} changed: {:,} added and {:,} removed.', url, len(added), len(removed)) as message,
    array_to_string(list_transform(added, lambda r: '+ ' || r) || list_transform(removed, lambda r: '- ' || r), '; ')
        as excerpt
from changes
where len(added) + len(removed) > 0
