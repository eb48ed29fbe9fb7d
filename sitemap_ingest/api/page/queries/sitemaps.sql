-- The files that list the URL.

select source_sitemap as url, max(lastmod) as lastmod
from urls
where site_id = getvariable('site_id') and url_key = getvariable('url_key')
group by source_sitemap
order by source_sitemap
