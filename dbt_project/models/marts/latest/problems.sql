with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

problems as (

    select * from {{ ref('stg_problems') }}

)

select
    problems.site_id,
    problems.audit_id,
    problems.severity,
    problems.category,
    problems.subject_ref,
    problems.message,
    row_number() over (
        partition by problems.audit_id
        order by problems.subject_ref, problems.category, problems.severity, problems.message
    ) as ordinal
from problems
semi join audits on problems.audit_id = audits.audit_id
