-- Each crawler's logged requests for the URL, without those of clients that only posed as it.

with hits as (
    select *, day = max(day) over (partition by crawler) as is_last_day
    from crawler_hits
    where site_id = getvariable('site_id') and url = getvariable('url_key') and verification <> 'unconfirmed'
)

select
    crawler,
    sum(requests)::bigint as requests,
    min(day) as first_day,
    max(day) as last_day,
    list_sort(list_distinct(list(status) filter (is_last_day))) as last_statuses
from hits
group by crawler
order by min(crawler_kind) = 'search' desc, requests desc, crawler
