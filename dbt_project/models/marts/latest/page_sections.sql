with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

contents as (

    select * from {{ ref('stg_contents') }}

)

select
    contents.site_id,
    contents.audit_id,
    contents.url,
    generate_subscripts(contents.sections, 1) as position,
    unnest(contents.sections).heading as heading,
    unnest(contents.sections).text as text
from contents
semi join audits on contents.audit_id = audits.audit_id
