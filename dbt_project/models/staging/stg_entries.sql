-- A file's rows are stored once, and belong to every audit that read it.

select
    sources.site_id,
    sources.audit_id,
    sources.sitemap_id,
    sources.kind,
    urls.* exclude (file_key)
from {{ source('sitemap_audit', 'urls') }} as urls
inner join {{ source('sitemap_audit', 'sources') }} as sources on urls.file_key = sources.file_key
where sources.state = 'read'
