with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

sources as (

    select * from {{ ref('stg_sources') }}

),

listed_urls as (

    select * from {{ ref('int_listed_urls') }}

),

segments as (

    select * from {{ ref('int_segments') }}
    where is_segment

),

robots_origins as (

    select * from {{ ref('int_robots_origins') }}

),

disallowed as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

pages as (

    select known.* from {{ ref('int_known_pages') }} as known
    semi join audits on known.audit_id = audits.audit_id

),

files as (

    select
        sources.audit_id,
        sources.sitemap_id,
        sources.final_url,
        audits.checks_robots,
        audits.segments
    from sources
    inner join audits on sources.audit_id = audits.audit_id

),

entries as (

    select
        listed_urls.*,
        files.final_url as source_sitemap,
        {{ segment_of('listed_urls.url_key', 'files.segments') }} as segment,
        case
            when disallowed.url_key is not null then true
            when files.checks_robots and robots_origins.is_decided then false
        end as is_blocked
    from listed_urls
    inner join files on listed_urls.audit_id = files.audit_id and listed_urls.sitemap_id = files.sitemap_id
    left join robots_origins
        on listed_urls.audit_id = robots_origins.audit_id and listed_urls.origin = robots_origins.origin
    left join disallowed on listed_urls.audit_id = disallowed.audit_id and listed_urls.url_key = disallowed.url_key

)

select
    entries.site_id,
    entries.audit_id,
    entries.sitemap_id,
    entries.position,
    entries.source_sitemap,
    entries.loc,
    entries.url,
    entries.url_key,
    entries.lastmod,
    entries.lastmod_raw,
    entries.changefreq,
    entries.priority,
    if(len(entries.images) > 0, list_transform(entries.images, lambda i: {
        'loc': nullif(i.loc, ''),
        'title': nullif(i.title, ''),
        'caption': nullif(i.caption, ''),
        'geo_location': nullif(i.geo_location, ''),
        'license': nullif(i.license, '')
    }), null) as images,
    if(len(entries.video) > 0, list_transform(entries.video, lambda v: {
        'thumbnail_loc': nullif(v.thumbnail_loc, ''),
        'title': nullif(v.title, ''),
        'description': nullif(v.description, ''),
        'content_loc': nullif(v.content_loc, ''),
        'player_loc': nullif(v.player_loc, ''),
        'duration': v.duration,
        'expiration_date': v.expiration_date,
        'rating': v.rating,
        'view_count': v.view_count,
        'publication_date': v.publication_date,
        'family_friendly': v.family_friendly,
        'live': v.live,
        'requires_subscription': v.requires_subscription,
        'tags': if(len(v.tags) > 0, v.tags, null),
        'category': nullif(v.category, ''),
        'uploader': nullif(v.uploader, ''),
        'restriction': nullif(v.restriction, ''),
        'restriction_relationship': nullif(v.restriction_relationship, ''),
        'platform': nullif(v.platform, ''),
        'platform_relationship': nullif(v.platform_relationship, '')
    }), null) as video,
    if(len(entries.news) > 0, list_transform(entries.news, lambda n: {
        'publication_name': nullif(n.publication_name, ''),
        'publication_language': nullif(n.publication_language, ''),
        'publication_date': n.publication_date,
        'title': nullif(n.title, ''),
        'keywords': nullif(n.keywords, ''),
        'genres': nullif(n.genres, ''),
        'access': nullif(n.access, ''),
        'stock_tickers': nullif(n.stock_tickers, '')
    }), null) as news,
    if(len(entries.alternates) > 0, list_transform(entries.alternates, lambda a: {
        'rel': nullif(a.rel, ''),
        'hreflang': nullif(a.hreflang, ''),
        'href': nullif(a.href, '')
    }), null) as alternates,
    segments.segment,
    pages.http_status,
    pages.content_type,
    pages.redirect_chain,
    pages.redirect_target,
    pages.canonical_url,
    pages.canonical_matches_loc,
    entries.is_blocked,
    pages.is_noindex,
    pages.is_redirected,
    {{ indexability('entries.is_blocked', 'pages') }} as is_indexable,
    nullif({{ page_state('entries.is_blocked', 'pages') }}, 'indexable') as exclude_reason,
    exclude_reason is not null as is_excluded,
    pages.has_head_sitemap_link,
    pages.checked_at,
    pages.final_status,
    coalesce(pages.is_remembered, false) as is_remembered,
    {{ page_state('entries.is_blocked', 'pages') }} as state
from entries
left join segments on entries.audit_id = segments.audit_id and entries.segment = segments.segment
left join pages on entries.audit_id = pages.audit_id and entries.url_key = pages.url_key
