-- The last 60 audits, oldest first, each with the status of its rules.

with recent as (

    select
        *,
        count(*) over () as total
    from audits
    order by started_at desc
    limit 60

),

rules as (

    select
        audit_id,
        list({ 'rule_name': rule_name, 'status': status } order by rule_id) as rules
    from trigger_history
    semi join recent using (audit_id)
    group by audit_id

)

select
    recent.started_at,
    recent.is_complete,
    recent.url_count,
    recent.fatal_count + recent.error_count as error_count,
    recent.warning_count,
    recent.total,
    coalesce(rules.rules, []) as rules
from recent
left join rules using (audit_id)
order by recent.started_at
