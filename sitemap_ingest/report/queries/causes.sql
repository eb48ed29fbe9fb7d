-- The first 500 causes each of those to fix, the notes and the ignored ones, with what the last day added to each.

with gains as (

    select
        cause_id,
        sum(new_url_count)::bigint as gained_count
    from cause_history
    where started_at > (select max(since) from last_days)
    group by cause_id

)

select
    causes.* exclude (first_seen_at),
    case when causes.is_ignored then 'ignored' when causes.severity = 'info' then 'note' else 'fault' end as kind,
    count(*) over (partition by kind) as total,
    causes.cause_id in (select cause_id from cause_urls) as has_urls,
    least(coalesce(gains.gained_count, 0), causes.url_count) as gained_count,
    causes.first_seen_at,
    causes.first_seen_at > (select max(since) from last_days) as is_recent
from causes
left join gains using (cause_id)
qualify row_number() over (partition by kind order by causes.rank) <= 500
order by causes.rank, list_position(['fatal', 'error', 'warning', 'info'], causes.severity), causes.url_count desc
