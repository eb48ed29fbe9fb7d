-- The ten rules, each with its first failing subjects and the number of addresses behind it.

with subjects as (

    select
        rule_id,
        arg_min({ 'subject': subject, 'message': message, 'evidence': evidence }, subject, 5) as subjects
    from trigger_findings
    group by rule_id

),

addresses as (

    select
        rule_id,
        count(distinct id) as url_count
    from rule_failures
    group by rule_id

)

select
    trigger_summary.*,
    coalesce(addresses.url_count, 0) as url_count,
    coalesce(subjects.subjects, []) as subjects
from trigger_summary
left join subjects using (rule_id)
left join addresses using (rule_id)
order by trigger_summary.rule_id
limit 10
