-- The findings of every audit in the batch, each with its cause. An echo has that of its source.

with findings as (

    select
        *,
        if(
            source is null,
            {{ fault_key('audit_id', 'code', 'pattern', 'url') }},
            {{ fault_key('audit_id', 'source.code', 'source.pattern', 'source.url') }}
        ) as fault_key
    from {{ ref('int_findings') }}

)

select
    findings.* exclude (fault_key),
    members.cause_id
from findings
inner join {{ ref('int_cause_members') }} as members on findings.fault_key = members.fault_key
