-- Where the crawl and the sitemaps disagree: pages and media that are not listed, and listed pages without a link.

with crawls as (

    select * from {{ ref('int_crawls') }}

),

audits as (

    select
        *,
        regexp_replace(home_keys[1], '/(index\.\w+)?$', '') || '/' as folder
    from {{ ref('stg_audits') }}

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

checks as (

    select * from {{ ref('int_page_checks') }}

),

contents as not materialized (

    select * from {{ ref('stg_contents') }}
    where not is_carried

),

files as (

    select * from {{ ref('stg_sources') }}
    where state = 'read'

),

-- A site that keeps its home page and all its sitemaps in one folder does not answer for the rest of the host.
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

spellings as (

    select
        audit_id,
        url_key,
        content_hash,
        regexp_replace(url_key, '^https?://(www\.)?|(/|/index\.\w+|\.html?)?(\?.*)?$', '', 'g') as stem
    from contents

),

originals as (

    select spellings.* from spellings
    semi join listed on spellings.audit_id = listed.audit_id and spellings.url_key = listed.url_key
    where not contains(spellings.url_key, '?')

),

-- A page stands for its canonical. Without one, it stands for a listed page with the same text whose address differs
-- only in scheme, www, a trailing slash or the like, or lacks its query.
copies as (

    select
        audit_id,
        url_key,
        canonical_key as original_key
    from checks
    where not canonical_matches_loc
    union all
    select
        twins.audit_id,
        twins.url_key,
        originals.url_key as original_key
    from spellings as twins
    inner join originals
        on
            twins.audit_id = originals.audit_id
            and twins.stem = originals.stem
            and twins.content_hash = originals.content_hash
    anti join listed on twins.audit_id = listed.audit_id and twins.url_key = listed.url_key
    semi join checks
        on twins.audit_id = checks.audit_id and twins.url_key = checks.url_key and checks.canonical_key is null

),

indexable as (

    select checks.* from checks
    anti join copies on checks.audit_id = copies.audit_id and checks.url_key = copies.url_key
    anti join disallowed on checks.audit_id = disallowed.audit_id and checks.url_key = disallowed.url_key
    where checks.is_ok and not checks.is_noindex

),

links as (

    select
        audit_id,
        url as from_url,
        url_key as from_key,
        unnest(list_transform(links, lambda l: l.url_key)) as to_key
    from contents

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

-- The home page needs no link, nor does the top of an included folder, whose links lie outside the crawl.
entrances as (

    select
        audit_id,
        reached_key
    from linked
    union all
    select
        audit_id,
        unnest(list_concat(home_keys, include)) as reached_key
    from audits

),

reached as (

    select
        entrances.audit_id,
        unnest([entrances.reached_key, copies.original_key]) as url_key
    from entrances
    left join copies on entrances.audit_id = copies.audit_id and entrances.reached_key = copies.url_key

),

unlisted_media as (

    select
        media.audit_id,
        media.url_key,
        media.kind,
        count(*) as media_count,
        min(media.media_url) as first_url
    from {{ ref('int_media_coverage') }} as media
    semi join contents on media.audit_id = contents.audit_id and media.url_key = contents.url_key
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
anti join folders on indexable.audit_id = folders.audit_id and not starts_with(indexable.url_key || '/', folders.folder)

union all by name
select
    listed.audit_id,
    listed.sitemap_id,
    listed.url,
    listed.url_key,
    'PAGE_ORPHAN' as code,
    'No page that was fetched links to ' || listed.url || '.' as message
from listed
semi join crawls on listed.audit_id = crawls.audit_id and crawls.proves_orphans
semi join indexable on listed.audit_id = indexable.audit_id and listed.url_key = indexable.url_key
anti join reached on listed.audit_id = reached.audit_id and listed.url_key = reached.url_key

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
