with findings as (

    select * from {{ ref('int_findings') }}

),

latest_audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

)

select findings.* exclude (url_key, recheck)
from findings
semi join latest_audits on findings.audit_id = latest_audits.audit_id
