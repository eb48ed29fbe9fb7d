-- The rows of the URL table, those with a problem first.

with faulty as (

    select
        url,
        count(*) as finding_count
    from findings
    where severity <> 'info' and is_ignored is not true
    group by url

)

select
    left(urls.loc, 4096) as url,
    coalesce(urls.exclude_reason, if(urls.is_indexable, 'indexable', null)) as state,
    urls.http_status,
    coalesce(faulty.finding_count, 0) as findings,
    coalesce(replace(strftime(urls.lastmod, '%Y-%m-%dT%H:%M:%SZ'), 'T00:00:00Z', ''), left(urls.lastmod_raw, 100))
        as lastmod,
    left(urls.changefreq, 100) as changefreq,
    if(isfinite(urls.priority), urls.priority, null) as priority,
    urls.segment,
    left(urls.source_sitemap, 4096) as sitemap
from urls
left join faulty on coalesce(urls.url, urls.loc) = faulty.url
order by
    urls.is_excluded is true desc,
    faulty.finding_count is null,
    urls.checked_at is null,
    urls.source_sitemap,
    urls.position
limit $limit
