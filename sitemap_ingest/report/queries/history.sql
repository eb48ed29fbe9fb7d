-- A site's last 60 audits, oldest first, each with its causes and the status of its rules.

with recent as (

    select
        *,
        count(*) over (partition by site_id) as total
    from audits
    qualify row_number() over (partition by site_id order by started_at desc) <= 60

),

reconfigured as (

    select
        audit_id,
        flatten(list(rule_ids)) as rule_ids
    from setting_changes
    group by audit_id

),

rules as (

    select
        audit_id,
        list({ 'rule_name': rule_name, 'status': status } order by rule_id) as rules
    from trigger_history
    semi join recent using (audit_id)
    group by audit_id

),

tallies as (

    select
        audit_id,
        count(*) filter (severity in ('fatal', 'error')) as error_count,
        count(*) filter (severity = 'warning') as warning_count
    from cause_history
    where not is_ignored
    group by audit_id

)

select
    recent.site_id,
    recent.started_at,
    recent.is_complete,
    coalesce(reconfigured.rule_ids, []) as reconfigured_rule_ids,
    len(reconfigured_rule_ids) > 0 as is_reconfigured,
    recent.distinct_url_count as url_count,
    coalesce(tallies.error_count, 0) as error_count,
    coalesce(tallies.warning_count, 0) as warning_count,
    -- False for an audit from an earlier release, which recorded findings but no causes.
    tallies.audit_id is not null or recent.fatal_count + recent.error_count + recent.warning_count = 0 as has_causes,
    recent.total,
    coalesce(rules.rules, []) as rules
from recent
left join reconfigured using (audit_id)
left join rules using (audit_id)
left join tallies using (audit_id)
order by recent.started_at
