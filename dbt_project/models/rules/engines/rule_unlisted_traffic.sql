-- Indexable, canonical pages that get clicks and that no sitemap lists.

{{ config(materialized='ephemeral') }}
{{ needs_rows('log_hours', 'console_reports') }}

with unlisted as (

    select
        pages.*,
        checks.canonical_key
    from {{ ref('int_engine_pages') }} as pages
    inner join {{ ref('stg_audits') }} as audits on pages.audit_id = audits.audit_id
    inner join {{ ref('int_page_checks') }} as checks
        on pages.audit_id = checks.audit_id and pages.url_key = checks.url_key
    where
        pages.clicks > 0 and pages.state = 'indexable' and not pages.is_listed and audits.is_complete
        -- If the site lives in a folder, pages outside that folder are not reported.
        and starts_with(
            regexp_replace(pages.url_key, '^https?://[^/]*', '') || '/',
            regexp_extract(coalesce(audits.home_keys[1], ''), '^https?://[^/]*((/[^/.?]+)*)(/|$)', 1) || '/'
        )

),

-- A page without a canonical is treated as a copy of a listed page if their URLs differ only in the query or a trailing
-- slash.
spellings as (

    select
        audit_id,
        url_key,
        rtrim(split_part(url_key, '?', 1), '/') || unnest(['', '/']) as other_key
    from unlisted
    where canonical_key is null

),

copies as (

    select spellings.* from spellings
    semi join {{ ref('int_listed_urls') }} as listed
        on spellings.audit_id = listed.audit_id and spellings.other_key = listed.url_key

)

select
    unlisted.audit_id,
    unlisted.url,
    unlisted.url_key,
    'TRAFFIC_PAGE_NOT_IN_SITEMAP' as code,
    format(
        '{} had {} from Google, and no sitemap lists it.', unlisted.url, {{ number_of('unlisted.clicks', "'click'") }}
    ) as message
from unlisted
anti join copies on unlisted.audit_id = copies.audit_id and unlisted.url_key = copies.url_key
anti join {{ ref('int_secondary_pages') }} as secondary
    on unlisted.audit_id = secondary.audit_id and unlisted.url_key = secondary.url_key
