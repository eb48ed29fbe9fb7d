-- Key pages that do not end at an indexable page of their own. A home page that the settings do not name counts if it
-- is listed, or has worked or been listed before.

{{ config(materialized='ephemeral') }}
{{ needs_rows('pages', 'robots_matches') }}

with candidates as (

    select
        audit_id,
        unnest(key_pages).url_key as url_key,
        unnest(key_pages).is_home as is_home,
        unnest(key_pages).is_named as is_named
    from {{ ref('stg_audits') }}

),

listings as (

    select
        listed.audit_id,
        listed.url_key,
        min(struct_pack(listed.sitemap_id, listed.url)) as entry
    from {{ ref('int_listed_urls') }} as listed
    semi join candidates on listed.audit_id = candidates.audit_id and listed.url_key = candidates.url_key
    group by all

),

disallowed as (

    select
        audit_id,
        url_key,
        min(pattern) as pattern,
        bool_or(is_forbidden) as is_forbidden
    from {{ ref('stg_robots_matches') }}
    where pattern is not null
    group by all

),

key_pages as (

    select
        candidates.*,
        listings.entry['sitemap_id'] as sitemap_id,
        coalesce(listings.entry['url'], candidates.url_key) as url,
        case
            when blocked.pattern is not null then format('is blocked by "Disallow: {}" in robots.txt', blocked.pattern)
            -- A home page may always have had another address as its canonical.
            when candidates.is_home and pages.fault = 'canonical' and not pages.was_sound then null
            when pages.fault is not null then {{ fault_phrase('pages') }}
            when ends.pattern is not null then format('redirects to {}, which robots.txt blocks', pages.redirect_key)
            -- For other pages, a path such as /de/ passes for a home page, and may redirect to one.
            when homes.url_key is not null and not candidates.is_home then 'redirects to the home page'
            when pages.had_text and pages.text_length = 0 and pages.head_title is null then 'is blank'
        end as trouble,
        coalesce(blocked.pattern, ends.pattern) is not null as is_blocked
    from candidates
    left join listings on candidates.audit_id = listings.audit_id and candidates.url_key = listings.url_key
    left join {{ ref('int_current_versions') }} as pages
        on candidates.audit_id = pages.audit_id and candidates.url_key = pages.url_key
    left join disallowed as blocked on candidates.audit_id = blocked.audit_id and candidates.url_key = blocked.url_key
    left join disallowed as ends on pages.audit_id = ends.audit_id and pages.redirect_key = ends.url_key
    left join candidates as homes
        on pages.audit_id = homes.audit_id and pages.redirect_key = homes.url_key and homes.is_home
    where
        candidates.is_named or listings.url_key is not null
        or pages.is_listed or pages.was_listed or pages.was_sound
        -- It worked when our crawler was last allowed to fetch it.
        or (pages.fault is null and pages.url_key is not null and blocked.is_forbidden)

)

select
    audit_id,
    sitemap_id,
    url,
    url_key,
    'KEY_PAGE_BROKEN' as code,
    format('The {} page {} {}.', if(is_home, 'home', 'key'), url, trouble) as message,
    trouble as excerpt,
    if(is_blocked, 'robots', 'version') as recheck
from key_pages
where trouble is not null
