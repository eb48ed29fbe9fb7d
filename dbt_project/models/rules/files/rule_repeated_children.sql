-- Children of an index over half of whose URLs earlier children list, as when a generator ignores the page number.

{{ config(materialized='ephemeral') }}
{{ needs_rows("sources where provenance = 'child-of-index' and state = 'read'") }}

with children as (

    select
        *,
        {{ listed_address() }} as url
    from {{ ref('stg_sources') }}
    where provenance = 'child-of-index' and state = 'read' and kind in ('urlset', 'text')

),

entries as not materialized (

    select * from {{ ref('int_listed_urls') }}
    where url_key is not null

),

contents as (

    select
        audit_id,
        sitemap_id,
        count(news) > 0 as has_news,
        avg((images is not null or video is not null)::int) as media_share
    from entries
    group by all

),

-- News, image and video sitemaps are meant to repeat pages. Many generators put images into their ordinary files too,
-- so a file counts as one only if its name says so. One that has media on nearly all its entries may be either, and
-- is compared only with its own `series`, as post-sitemap2.xml is with post-sitemap1.xml.
plain_children as (

    select
        children.*,
        if(contents.media_share < 0.9, '', regexp_replace(children.url, '[-_.]?\d+', '', 'g')) as series
    from children
    inner join contents on children.audit_id = contents.audit_id and children.sitemap_id = contents.sitemap_id
    where
        not contents.has_news
        and not (
            contents.media_share > 0
            and regexp_matches(children.url, '(?i)//[^/]*/.*(image|img|photo|picture|video|media)')
        )

),

listings as (

    select distinct
        children.audit_id,
        children.ordinal,
        hash(children.audit_id, children.parent_sitemap_id, children.series, {{ text_hash('entries.url_key') }})
            as page_hash
    from entries
    inner join plain_children as children
        on entries.audit_id = children.audit_id and entries.sitemap_id = children.sitemap_id

),

repeated as (

    select
        page_hash,
        min(ordinal) as first_ordinal
    from listings
    group by page_hash
    having count(*) > 1

),

overlaps_by_child as (

    select
        listings.audit_id,
        listings.ordinal,
        count(*) as url_count,
        count(repeated.first_ordinal) as repeat_count,
        min(repeated.first_ordinal) as first_ordinal,
        count(distinct repeated.first_ordinal) as sibling_count
    from listings
    left join repeated on listings.page_hash = repeated.page_hash and listings.ordinal > repeated.first_ordinal
    group by all

)

select
    children.audit_id,
    children.sitemap_id,
    children.url,
    'SITEMAP_REPEATS_SIBLING' as code,
    format(
        '{:,} of the {:,} URLs in {} are already listed in {}{}.',
        counts.repeat_count, counts.url_count, children.url,
        if(counts.sibling_count > 1, 'earlier sitemaps of its index, such as ', ''), siblings.url
    ) as message,
    siblings.url as excerpt
from overlaps_by_child as counts
inner join children on counts.audit_id = children.audit_id and counts.ordinal = children.ordinal
inner join children as siblings on counts.audit_id = siblings.audit_id and counts.first_ordinal = siblings.ordinal
-- One shared URL is no broken paging. Some generators put the home page into several files.
where counts.repeat_count > 1 and 2 * counts.repeat_count > counts.url_count
