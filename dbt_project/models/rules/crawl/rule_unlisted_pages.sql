-- Linked, indexable HTML pages that no sitemap lists.

{{ config(materialized='ephemeral') }}
{{ needs_rows('coverage where follows_links') }}

with pages as (

    select * from {{ ref('int_crawled_pages') }}

),

audits as (

    select
        *,
        regexp_replace(home_keys[1], '/(index\.\w+)?$', '') || '/' as folder
    from {{ ref('stg_audits') }}

),

files as (

    select * from {{ ref('stg_sources') }}
    where state = 'read'

),

-- If a site's home page and all its sitemaps are in one folder, pages outside that folder are not reported.
folders as (

    select
        audits.audit_id,
        audits.folder
    from audits
    inner join files on audits.audit_id = files.audit_id
    where regexp_matches(audits.folder, '//.*/.*/')
    group by all
    having bool_and(starts_with(files.served_key, audits.folder))

),

unlisted as (

    select pages.* from pages
    semi join {{ ref('int_crawls') }} as crawls on pages.audit_id = crawls.audit_id and crawls.proves_unlisted
    anti join {{ ref('int_secondary_pages') }} as secondary
        on pages.audit_id = secondary.audit_id and pages.url_key = secondary.url_key
    -- Skip the target of a listed redirect. The finding about that redirect already names it.
    anti join pages as moved on pages.audit_id = moved.audit_id and pages.url_key = moved.final_key and moved.is_listed
    anti join folders on pages.audit_id = folders.audit_id and not starts_with(pages.url_key || '/', folders.folder)
    where pages.is_html and pages.is_indexable and not pages.is_listed and pages.reached_from is not null

),

spellings as (

    select
        audit_id,
        url_key,
        regexp_replace(url_key, '^https?://(www\.)?|(/|/index\.html|\.html)$', '', 'g') as stem,
        unnest(flatten(list_transform(
            ['http://', 'https://', 'http://www.', 'https://www.'],
            lambda s: list_transform(['', '/', '/index.html', '.html'], lambda e: s || stem || e)
        ))) as other_key
    from unlisted

),

-- Skip a page if a variant of its URL (with www, say) is listed but was not checked. That variant may redirect to it.
undecided as (

    select spellings.* from spellings
    semi join {{ ref('int_listed_urls') }} as listed
        on spellings.audit_id = listed.audit_id and spellings.other_key = listed.url_key
    anti join pages
        on spellings.audit_id = pages.audit_id and spellings.other_key = pages.url_key and pages.is_conclusive

)

select
    unlisted.audit_id,
    unlisted.url,
    unlisted.url_key,
    'PAGE_NOT_IN_SITEMAP' as code,
    format('{} is linked from {}, and no sitemap lists it.', unlisted.url, unlisted.reached_from) as message,
    unlisted.reached_from as excerpt
from unlisted
anti join undecided on unlisted.audit_id = undecided.audit_id and unlisted.url_key = undecided.url_key
