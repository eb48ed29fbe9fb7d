-- The other pages that each checked, listed page names as its canonical or as a language alternate.

{{ config(materialized='ephemeral') }}

with listed as (

    select * from {{ ref('int_listed_pages') }}

),

pages as (

    select pages.* from {{ ref('stg_pages') }} as pages
    semi join listed on pages.audit_id = listed.audit_id and pages.url_key = listed.url_key
    where pages.error_class is null

),

canonicals as (

    select
        audit_id,
        url_key,
        final_key,
        unnest(canonicals) as canonical
    from pages

),

-- Skip URLs that redirect: the alternates in their response belong to the page at the end of the redirect.
page_alternates as (

    select
        audit_id,
        url_key,
        unnest(alternates) as alternate
    from pages
    where final_key = url_key

),

entry_alternates as (

    select
        entries.audit_id,
        entries.url_key,
        unnest(entries.alternates) as alternate
    from {{ ref('int_listed_urls') }} as entries
    semi join pages
        on entries.audit_id = pages.audit_id and entries.url_key = pages.url_key and pages.final_key = pages.url_key
    where entries.alternates is not null

),

targets as (

    select
        audit_id,
        url_key,
        'canonical' as kind,
        null as hreflang,
        canonical.url as target_url,
        canonical.url_key as target_key
    from canonicals
    where canonical.url_key <> final_key
    union all
    select
        audit_id,
        url_key,
        'alternate' as kind,
        alternate.hreflang,
        alternate.url as target_url,
        alternate.url_key as target_key
    from page_alternates
    where alternate.url_key <> url_key
    union all
    select
        audit_id,
        url_key,
        'alternate' as kind,
        alternate.hreflang,
        alternate.href as target_url,
        alternate.href_key as target_key
    from entry_alternates
    where
        alternate.href_key <> url_key
        and alternate.rel ilike 'alternate' and alternate.hreflang <> '' and alternate.media_raw is null

)

select
    targets.audit_id,
    targets.url_key,
    targets.kind,
    targets.target_key,
    min(targets.target_url) as target_url,
    coalesce(bool_and({{ hreflang_token('targets.hreflang') }} = 'x-default'), false) as is_default,
    coalesce(bool_or(checks.is_conclusive and checks.state <> 'unknown'), false) as is_checked
from targets
left join {{ ref('int_page_checks') }} as checks
    on targets.audit_id = checks.audit_id and targets.target_key = checks.url_key
group by all
