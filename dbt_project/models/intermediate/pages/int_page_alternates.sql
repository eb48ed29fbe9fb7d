-- The language alternates that each indexable, listed page names in its head or its Link headers.
--
-- `is_self` and `is_returned` accept a link to an address that redirects to the page or names it as canonical, since
-- that is reported as a broken alternate. `is_returned` is NULL if this audit cannot tell.

{{ config(materialized='ephemeral') }}

with checks as (

    select
        audit_id,
        url_key,
        state,
        is_ok,
        is_cut,
        is_outage,
        coalesce(final_canonical.url_key, final_key) as meant_key
    from {{ ref('int_page_checks') }}

),

named as (

    select
        audit_id,
        url_key,
        unnest(alternates) as alternate
    from {{ ref('stg_pages') }}
    where final_key = url_key

),

page_links as (

    select
        named.audit_id,
        named.url_key,
        alternate.url_key as target_key,
        targets.meant_key,
        min(alternate.url) as target_url,
        bool_and({{ hreflang_token('alternate.hreflang') }} = 'x-default') as is_default
    from named
    left join checks as targets on named.audit_id = targets.audit_id and alternate.url_key = targets.url_key
    where alternate.url_key is not null
    group by all

),

entries as (

    select
        listed.audit_id,
        listed.url_key,
        listed.alternates
    from {{ ref('int_listed_urls') }} as listed
    semi join checks on listed.audit_id = checks.audit_id and listed.url_key = checks.url_key

),

entry_items as (

    select
        audit_id,
        url_key,
        unnest(alternates) as alternate
    from entries

),

entry_links as (

    select distinct
        audit_id,
        url_key,
        coalesce(alternate.href_key, {{ resolved('url_key', 'alternate.href') }}) as target_key
    from entry_items
    where alternate.href <> '' and alternate.media_raw is null

),

all_links as (

    select
        audit_id,
        url_key,
        unnest([target_key, meant_key]) as target_key
    from page_links
    union
    select * from entry_links

),

listings as (

    select
        audit_id,
        url_key,
        bool_or(len(alternates) > 0) is true as has_alternates
    from entries
    group by all

)

select
    links.audit_id,
    links.url_key,
    links.target_url,
    links.is_default,
    'return:' || links.target_key as return_detail,
    pages.is_cut,
    listings.has_alternates as has_entry_alternates,
    entry_links.target_key is not null as is_in_entry,
    links.url_key in (links.target_key, coalesce(links.meant_key, '')) as is_self,
    case
        when back.url_key is not null then true
        when targets.url_key is null or targets.is_outage or targets.state = 'unknown' then null
        -- A page that cannot be indexed owes no link.
        when targets.state <> 'fine' then true
        -- Its entry may be in a sitemap that could not be read.
        when target_listings.url_key is not null or audits.is_complete then false
    end as is_returned
from page_links as links
inner join listings on links.audit_id = listings.audit_id and links.url_key = listings.url_key
inner join checks as pages on links.audit_id = pages.audit_id and links.url_key = pages.url_key
inner join {{ ref('stg_audits') }} as audits on links.audit_id = audits.audit_id
left join checks as targets on links.audit_id = targets.audit_id and links.target_key = targets.url_key
left join listings as target_listings
    on links.audit_id = target_listings.audit_id and links.target_key = target_listings.url_key
left join entry_links
    on
        links.audit_id = entry_links.audit_id
        and links.url_key = entry_links.url_key
        and links.target_key = entry_links.target_key
left join all_links as back
    on links.audit_id = back.audit_id and links.target_key = back.url_key and links.url_key = back.target_key
where pages.is_ok and pages.state in ('fine', 'unknown')
