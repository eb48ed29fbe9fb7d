select
    audits.*,
    batch.is_new,
    batch.is_latest
from {{ source('sitemap_audit', 'audits') }} as audits
inner join {{ source('sitemap_audit', 'batch') }} as batch on audits.audit_id = batch.audit_id
