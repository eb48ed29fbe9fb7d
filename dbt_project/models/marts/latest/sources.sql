with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

sources as (

    select * from {{ ref('stg_sources') }}

)

select
    sources.site_id,
    sources.audit_id,
    sources.requested_url,
    sources.final_url,
    sources.status,
    sources.redirect_chain,
    sources.content_type,
    sources.charset,
    sources.bytes,
    sources.timing,
    sources.error_class,
    sources.format,
    sources.root,
    sources.namespaces,
    sources.profile_id,
    sources.error,
    sources.sitemap_id,
    sources.ordinal
from sources
semi join audits on sources.audit_id = audits.audit_id
order by sources.site_id, sources.ordinal
