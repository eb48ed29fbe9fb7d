with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

)

select
    urls.cause_id,
    urls.url,
    audits.site_id,
    urls.audit_id
from {{ ref('int_cause_urls') }} as urls
inner join audits on urls.audit_id = audits.audit_id
