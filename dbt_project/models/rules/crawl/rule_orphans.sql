-- Orphans: listed, indexable pages that no fetched page links to. For a listed URL that redirects, the page at the end
-- of the redirect is tested. An author's archive, a wiki's template and the like are only notes.

{{ config(materialized='ephemeral') }}
{{ needs_rows('coverage where follows_links') }}

with crawls as (

    select * from {{ ref('int_crawls') }}
    where proves_orphans

),

pages as (

    select * from {{ ref('int_crawled_pages') }}

),

listed as (

    select * from {{ ref('int_listed_pages') }}

),

-- The pages that count as reached. Besides linked pages, these are the home page and the top page of each `include`
-- prefix, because the links to those come from outside the crawl.
entrances as (

    select
        audit_id,
        url_key
    from pages
    where reached_from is not null
    union all
    select
        audit_id,
        unnest(list_concat(home_keys, include)) as url_key
    from {{ ref('stg_audits') }}

),

reached as (

    select
        entrances.audit_id,
        unnest(list_append(pages.original_keys, entrances.url_key)) as url_key
    from entrances
    left join pages on entrances.audit_id = pages.audit_id and entrances.url_key = pages.url_key

),

orphans as (

    select pages.* from pages
    semi join crawls on pages.audit_id = crawls.audit_id
    anti join reached on pages.audit_id = reached.audit_id and pages.url_key = reached.url_key
    where pages.is_indexable

)

select
    listed.audit_id,
    listed.sitemap_id,
    if(pages.is_redirected, orphans.url, listed.url) as url,
    listed.url_key,
    'PAGE_ORPHAN' as code,
    'No page that was fetched links to ' || orphans.url || '.' as message,
    case when orphans.supporting_kind is not null then 'info' end as severity,
    orphans.supporting_kind as pattern
from listed
inner join pages on listed.audit_id = pages.audit_id and listed.url_key = pages.url_key
inner join orphans on pages.audit_id = orphans.audit_id and pages.final_key = orphans.url_key
where not (pages.is_redirected and orphans.is_listed)
