-- Every site's latest audit.

with latest as (

    select
        *,
        lag(url_count) over (partition by site_id order by started_at) as previous_url_count
    from audits
    qualify row_number() over (partition by site_id order by started_at desc) = 1

),

rules as (

    select
        site_id,
        list({ 'rule_name': rule_name, 'severity': severity, 'status': status } order by rule_id) as rules
    from trigger_summary
    group by site_id

)

select
    sites.site_id,
    sites.url,
    latest.audit_id,
    latest.started_at,
    latest.is_complete,
    latest.url_count,
    latest.url_count - latest.previous_url_count as url_count_change,
    { 'fatal': latest.fatal_count, 'error': latest.error_count, 'warning': latest.warning_count } as counts,
    coalesce(rules.rules, []) as rules
from sites
inner join latest using (site_id)
left join rules using (site_id)
order by sites.site_id
