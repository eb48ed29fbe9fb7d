-- The 12 crawlers with the most requests in the days of the funnel.

select
    hits.crawler,
    hits.crawler_kind,
    sum(hits.requests)::bigint as request_count,
    count(*) over () as total
from crawler_hits as hits
inner join funnel_summary as site on site.scope = 'site' and hits.day between site.logs_from and site.logs_to
group by hits.crawler, hits.crawler_kind
order by request_count desc, hits.crawler asc
limit 12
