-- The ten rules, each with its first failing subjects.

with subjects as (

    select
        rule_id,
        count(*) as subject_count,
        arg_min({ 'subject': subject, 'message': message, 'evidence': evidence }, subject, 20) as subjects
    from trigger_findings
    group by rule_id

)

select
    trigger_summary.*,
    coalesce(subjects.subject_count, 0) as subject_count,
    coalesce(subjects.subjects, []) as subjects
from trigger_summary
left join subjects on trigger_summary.rule_id = subjects.rule_id
order by trigger_summary.rule_id
limit 10
