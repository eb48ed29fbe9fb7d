-- Where the crawl and the sitemaps disagree: pages and media that are not listed, and listed pages without a link.

with crawls as (

    select * from {{ ref('int_crawls') }}

),

audits as (

    select * from {{ ref('stg_audits') }}

),

pages as not materialized (

    select * from {{ ref('stg_pages') }}

),

listed as (

    select * from {{ ref('int_listed_pages') }}

),

disallowed as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

indexable as (

    select checks.* from {{ ref('int_page_checks') }} as checks
    anti join disallowed on checks.audit_id = disallowed.audit_id and checks.url_key = disallowed.url_key
    where checks.is_ok and not checks.is_noindex and coalesce(checks.canonical_matches_loc, true)

),

links as (

    select
        audit_id,
        url as from_url,
        url_key as from_key,
        unnest(list_transform(links, lambda l: l.url_key)) as to_key
    from {{ ref('stg_contents') }}
    where not is_carried

),

-- A link counts for the page at which its redirects end.
linked as (

    select
        links.audit_id,
        coalesce(pages.final_key, links.to_key) as reached_key,
        min(links.from_url) as from_url
    from links
    left join pages on links.audit_id = pages.audit_id and links.to_key = pages.url_key
    where reached_key <> links.from_key
    group by all

),

unlisted_media as (

    select
        media.audit_id,
        media.url_key,
        media.kind,
        count(*) as media_count,
        min(media.media_url) as first_url
    from {{ ref('int_media_coverage') }} as media
    semi join {{ ref('stg_contents') }} as contents
        on media.audit_id = contents.audit_id and media.url_key = contents.url_key and not contents.is_carried
    where not media.in_sitemap
    group by all

)

select
    indexable.audit_id,
    indexable.url,
    indexable.url_key,
    'PAGE_NOT_IN_SITEMAP' as code,
    format('{} is linked from {}, and no sitemap lists it.', indexable.url, linked.from_url) as message,
    linked.from_url as excerpt
from indexable
inner join linked on indexable.audit_id = linked.audit_id and indexable.url_key = linked.reached_key
semi join crawls on indexable.audit_id = crawls.audit_id and crawls.proves_unlisted
semi join pages on indexable.audit_id = pages.audit_id and indexable.url_key = pages.url_key and pages.is_html
anti join listed on indexable.audit_id = listed.audit_id and indexable.url_key = listed.url_key

union all by name
select
    listed.audit_id,
    listed.sitemap_id,
    listed.url,
    listed.url_key,
    'PAGE_ORPHAN' as code,
    'No page of the site links to ' || listed.url || '.' as message
from listed
inner join audits on listed.audit_id = audits.audit_id
semi join crawls on listed.audit_id = crawls.audit_id and crawls.proves_orphans
semi join indexable on listed.audit_id = indexable.audit_id and listed.url_key = indexable.url_key
anti join linked on listed.audit_id = linked.audit_id and listed.url_key = linked.reached_key
where not list_contains(audits.home_keys, listed.url_key)

union all by name
select
    listed.audit_id,
    listed.sitemap_id,
    listed.url,
    listed.url_key,
    if(media.kind = 'image', 'PAGE_IMAGE_NOT_IN_SITEMAP', 'PAGE_VIDEO_NOT_IN_SITEMAP') as code,
    format(
        '{} shows {:,} {}{} that its entry lacks.',
        listed.url, media.media_count, media.kind, if(media.media_count = 1, '', 's')
    ) as message,
    media.first_url as excerpt
from unlisted_media as media
inner join listed on media.audit_id = listed.audit_id and media.url_key = listed.url_key
