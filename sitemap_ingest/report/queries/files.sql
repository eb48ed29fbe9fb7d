-- The sitemap files in the order of the walk. Where there are too many, those that were not read are kept.

with listed as (

    select
        sitemap_id,
        min(source_sitemap) as url,
        count(*) as url_count,
        count(coalesce(lastmod_raw, lastmod::varchar)) as lastmod_count,
        count(changefreq) as changefreq_count,
        count(priority) as priority_count
    from urls
    group by sitemap_id

),

branches as (

    select * from tree
    where sitemap_id is not null or provenance <> 'guessed-path'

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
        listed.* exclude (sitemap_id, url)
    from branches
    full join sources using (sitemap_id)
    full join listed using (sitemap_id)
    left join sitemaps using (sitemap_id)

),

kept as (

    select
        *,
        count(*) over () as total
    from files
    order by depth > 0, is_read, ordinal, url
    limit 500

)

select * from kept
order by ordinal, url
