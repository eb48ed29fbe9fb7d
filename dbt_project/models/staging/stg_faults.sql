-- A file's faults are stored once, and belong to every audit that read it.

with faults as (

    select * from {{ source('sitemap_audit', 'faults') }}

),

sources as (

    select * from {{ source('sitemap_audit', 'sources') }}
    where state = 'read'

)

select
    sources.site_id,
    sources.audit_id,
    sources.sitemap_id,
    faults.kind,
    faults.element,
    faults.position,
    faults.line,
    faults."column",
    faults.excerpt,
    faults.detail
from faults
inner join sources on faults.file_key = sources.file_key
