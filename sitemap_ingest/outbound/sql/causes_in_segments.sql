-- The causes that concern the segments in `$wanted`, each with its URLs there. A fault of the whole site concerns every
-- segment. A fault of a sitemap file concerns the segments that the file lists, or all if it lists none, as when it
-- cannot be read.

with site_causes as (

    select * from causes
    where site_id = $site

),

files as (

    select
        sitemaps.url,
        count(urls.url) = 0
        or bool_or(list_contains($wanted, {{ segment_of(decoded('urls.url'), segments) }})) as is_wanted
    from sitemaps
    left join urls on sitemaps.site_id = urls.site_id and sitemaps.sitemap_id = urls.sitemap_id
    where sitemaps.site_id = $site and sitemaps.url in (select cause_urls.url from cause_urls)
    group by all

)

select
    cause_id,
    url_count,
    examples
from site_causes
where list_contains($wide_codes, code) or len(examples) = 0

union all

select
    cause_urls.cause_id,
    count(*) as url_count,
    min(cause_urls.url, 5) as examples
from cause_urls
inner join site_causes on cause_urls.site_id = site_causes.site_id and cause_urls.cause_id = site_causes.cause_id
left join files on cause_urls.url = files.url
where
    not list_contains($wide_codes, site_causes.code)
    and if(
        files.url is null,
        list_contains($wanted, {{ segment_of(decoded('cause_urls.url'), segments) }}),
        files.is_wanted
    )
group by all
