-- What each audit's crawl can prove.

{{ config(materialized='table') }}

with audits as (

    select * from {{ ref('stg_audits') }}

),

coverage as (

    select * from {{ ref('stg_coverage') }}

),

-- The pages whose links we have not seen in full.
gaps as (

    select audit_id from {{ ref('int_page_checks') }}
    where is_outage
    union all
    select audit_id from {{ ref('stg_pages') }}
    where is_html and is_cut

)

select
    audits.site_id,
    audits.audit_id,
    audits.is_complete and coverage.follows_links as proves_unlisted,
    proves_unlisted and not coverage.partial_run and audits.audit_id not in (select audit_id from gaps)
        as proves_orphans
from audits
inner join coverage on audits.audit_id = coverage.audit_id
