-- For each site, the audit with which changes are compared: the newest that is a day old, or else the first.
-- Half an hour of slack keeps yesterday's run a day old when today's starts a little earlier.

create or replace temp view last_days as
with dated as (

    select
        site_id,
        started_at,
        max(started_at) over (partition by site_id) - started_at >= interval '23 hours 30 minutes' as is_day_old
    from audits

)

select
    site_id,
    coalesce(max(started_at) filter (is_day_old), min(started_at)) as since
from dated
group by site_id
