-- A file's entries are stored once, and belong to every audit that read it.

with urls as (

    select * from {{ source('sitemap_audit', 'urls') }}

),

sources as (

    select * from {{ source('sitemap_audit', 'sources') }}
    where state = 'read'

)

select
    sources.site_id,
    sources.audit_id,
    sources.sitemap_id,
    sources.kind,
    urls.* exclude (file_key)
from urls
inner join sources on urls.file_key = sources.file_key
