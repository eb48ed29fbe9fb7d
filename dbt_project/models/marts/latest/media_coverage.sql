with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

media_coverage as (

    select * from {{ ref('int_media_coverage') }}

)

select
    media_coverage.site_id,
    media_coverage.audit_id,
    media_coverage.url,
    media_coverage.kind,
    media_coverage.media_url,
    media_coverage.in_sitemap
from media_coverage
semi join audits on media_coverage.audit_id = audits.audit_id
