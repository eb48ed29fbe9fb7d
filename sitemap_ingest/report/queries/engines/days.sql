-- All crawlers' requests on each day of the funnel, by what they crawl for.

with days as (

    select unnest(generate_series(logs_from, logs_to, interval 1 day))::date as day
    from funnel_summary
    where scope = 'site'

)

select
    strftime(days.day, '%-d %b') as label,
    days.day in (select log_coverage.day from log_coverage) as is_logged,
    coalesce(sum(hits.requests) filter (hits.crawler_kind = 'search'), 0)::bigint as search,
    coalesce(sum(hits.requests) filter (hits.crawler_kind = 'ai'), 0)::bigint as ai,
    coalesce(sum(hits.requests) filter (hits.crawler_kind = 'other'), 0)::bigint as other
from days
left join crawler_hits as hits on days.day = hits.day
group by days.day
order by days.day
