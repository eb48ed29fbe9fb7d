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

robots_origins as (

    select * from {{ ref('int_robots_origins') }}

),

disallowed as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

page_checks as (

    select * from {{ ref('int_page_checks') }}

),

files as (

    select
        sources.audit_id,
        sources.sitemap_id,
        sources.final_url,
        audits.checks_robots,
        -- The longest prefix comes first.
        list_reverse_sort(
            list_transform(audits.segments, lambda s: { 'length': len(s.prefix), 'prefix': s.prefix, 'name': s.name })
        ) as segments
    from sources
    inner join audits on sources.audit_id = audits.audit_id

),

entries as (

    select
        listed_urls.*,
        files.final_url as source_sitemap,
        case
            when len(files.segments) > 0
                then list_filter(
                    files.segments,
                    lambda s: starts_with(regexp_replace(listed_urls.url_key, '^https?://[^/]*', ''), s.prefix)
                )[1].name
        end as segment,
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
    entries.segment,
    page_checks.http_status,
    page_checks.content_type,
    page_checks.redirect_chain,
    page_checks.redirect_target,
    page_checks.canonical_url,
    page_checks.canonical_matches_loc,
    entries.is_blocked,
    page_checks.is_noindex,
    page_checks.is_redirected,
    {{ indexability('entries.is_blocked', 'page_checks') }} as is_indexable,
    case
        when entries.is_blocked then 'blocked'
        when page_checks.is_redirected then 'redirected'
        when page_checks.is_conclusive and not page_checks.is_ok then 'error'
        when page_checks.is_noindex then 'noindex'
        when not page_checks.canonical_matches_loc then 'canonicalized'
    end as exclude_reason,
    exclude_reason is not null as is_excluded,
    page_checks.has_head_sitemap_link,
    page_checks.checked_at
from entries
left join page_checks on entries.audit_id = page_checks.audit_id and entries.url_key = page_checks.url_key
