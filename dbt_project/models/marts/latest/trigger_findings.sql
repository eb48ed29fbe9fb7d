with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

rules as (

    select * from {{ ref('stg_trigger_rules') }}

),

failures as (

    select * from {{ ref('int_trigger_verdicts') }}
    where status = 'fail' and not is_ignored

)

select
    failures.site_id,
    failures.audit_id,
    rules.rule_id,
    rules.rule_name,
    rules.severity,
    failures.subject,
    failures.message,
    failures.evidence,
    rules.remediation_hint
from failures
inner join rules on failures.rule_id = rules.rule_id
semi join audits on failures.audit_id = audits.audit_id
