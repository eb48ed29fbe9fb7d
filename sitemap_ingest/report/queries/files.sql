-- The sitemap files in the order of the walk. Where there are too many, those that were not read are kept.
-- Tables that were assembled by hand have no ids or ordinals, so addresses and row order stand in for them.

with listed as (

    select
        coalesce(sitemap_id, source_sitemap) as file_key,
        min(source_sitemap) as url,
        count(*) as url_count,
        count(coalesce(lastmod_raw, lastmod::varchar)) as lastmod_count,
        count(changefreq) as changefreq_count,
        count(priority) as priority_count
    from urls
    group by file_key

),

branches as (

    select * replace (coalesce(ordinal, row_number() over ()) as ordinal) from tree
    where sitemap_id is not null or provenance <> 'guessed-path' or status = 'accepted'

),

files as (

    select
        coalesce(branches.sitemap_url, sources.requested_url, listed.url) as url,
        coalesce(branches.ordinal, sources.ordinal) as ordinal,
        coalesce(branches.depth, 0) as depth,
        coalesce(branches.status = 'accepted', sources.error_class is null) as is_read,
        coalesce(branches.page_count, listed.url_count) as entry_count,
        coalesce(sitemaps.file_size, sources.bytes) as file_size,
        coalesce(sitemaps.type = 'index', sources.root = 'sitemapindex') as is_index,
        branches.provenance,
        branches.reason,
        branches.gzip,
        sources.format,
        sources.status as http_status,
        sources.error,
        listed.* exclude (file_key, url)
    from branches
    full join sources
        on coalesce(branches.sitemap_id, branches.sitemap_url) = coalesce(sources.sitemap_id, sources.requested_url)
    full join listed on coalesce(sources.sitemap_id, sources.final_url, branches.sitemap_url) = listed.file_key
    left join sitemaps on sources.sitemap_id = sitemaps.sitemap_id

),

kept as (

    select
        *,
        count(*) over () as total
    from files
    order by depth > 0, is_read, ordinal, url
    limit 2000

)

select * from kept
order by ordinal, url
