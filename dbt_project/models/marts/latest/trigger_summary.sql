with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

statuses as (

    select * from {{ ref('int_trigger_statuses') }}

)

select statuses.*
from statuses
semi join audits on statuses.audit_id = audits.audit_id
order by statuses.site_id, statuses.rule_id
