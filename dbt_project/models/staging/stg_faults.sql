select
    sources.site_id,
    sources.audit_id,
    sources.sitemap_id,
    faults.* exclude (file_key)
from {{ source('sitemap_audit', 'faults') }} as faults
inner join {{ source('sitemap_audit', 'sources') }} as sources on faults.file_key = sources.file_key
