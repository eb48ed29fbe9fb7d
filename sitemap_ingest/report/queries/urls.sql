-- The rows of the URL table, those with a problem first.

with faulty as (

    select
        url,
        count(*) as finding_count
    from findings
    where severity <> 'info' and is_ignored is not true
    group by url

),

kept as (

    select
        urls.*,
        coalesce(faulty.finding_count, 0) as finding_count,
        case
            when urls.is_excluded then 1
            when faulty.url is not null then 2
            when urls.checked_at is not null then 3
            else 4
        end as urgency
    from urls
    left join faulty on coalesce(urls.url, urls.loc) = faulty.url
    order by urgency, urls.source_sitemap, urls.position
    limit $limit

)

select
    left(loc, 4096) as url,
    coalesce(exclude_reason, if(is_indexable, 'indexable', null)) as state,
    http_status,
    finding_count as findings,
    coalesce(replace(strftime(lastmod, '%Y-%m-%dT%H:%M:%SZ'), 'T00:00:00Z', ''), left(lastmod_raw, 100)) as lastmod,
    left(changefreq, 100) as changefreq,
    if(isfinite(priority), priority, null) as priority,
    segment,
    left(source_sitemap, 4096) as sitemap
from kept
order by urgency, source_sitemap, position
