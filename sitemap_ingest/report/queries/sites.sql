-- Every site's latest audit.

with latest as (

    select * from audits
    qualify row_number() over (partition by site_id order by started_at desc) = 1

),

rules as (

    select
        site_id,
        list({ 'rule_name': rule_name, 'severity': severity, 'status': status } order by rule_id) as rules
    from trigger_summary
    group by site_id

),

tallies as (

    select
        site_id,
        count(*) filter (severity = 'fatal') as fatal_count,
        count(*) filter (severity = 'error') as error_count,
        count(*) filter (severity = 'warning') as warning_count,
        arg_min(coalesce(title, code), rank) filter (severity <> 'info') as first_cause
    from causes
    where not is_ignored
    group by site_id

),

moves as (

    select
        site_id,
        count(*) filter (change = 'added') as added_count,
        count(*) filter (change = 'removed') as removed_count
    from url_changes
    inner join last_days using (site_id)
    where url_changes.changed_at > last_days.since
    group by site_id

)

select
    sites.site_id,
    sites.url,
    latest.audit_id,
    latest.started_at,
    latest.is_complete,
    latest.distinct_url_count as url_count,
    moves.added_count,
    moves.removed_count,
    {
        'fatal': coalesce(tallies.fatal_count, 0),
        'error': coalesce(tallies.error_count, 0),
        'warning': coalesce(tallies.warning_count, 0)
    } as counts,
    tallies.first_cause,
    coalesce(rules.rules, []) as rules
from sites
inner join latest using (site_id)
left join rules using (site_id)
left join tallies using (site_id)
left join moves using (site_id)
order by sites.site_id
