-- The audits in this build. `is_new` and `is_latest` come from the table `batch`, which the loader writes.

{{ config(materialized='table') }}

with audits as (

    select * from {{ source('sitemap_audit', 'audits') }}

),

batch as (

    select * from {{ source('sitemap_audit', 'batch') }}

)

select
    audits.* replace (
        -- Keep only the `ignore` entries that had not expired on the day of the audit.
        list_filter(audits.ignore, lambda i: coalesce({{ utc_day('audits.started_at') }} <= i.until::date, true))
            as ignore,
        coalesce(audits.shows_removals, audits.is_complete) as shows_removals,
        coalesce(audits.earlier_url_count, audits.last_complete_url_count) as earlier_url_count,
        coalesce(audits.is_recheck, false) as is_recheck,
        coalesce(audits.is_folder, false) as is_folder,
        coalesce(audits.is_built_site, false) as is_built_site
    ),
    batch.is_new,
    batch.is_latest
from audits
inner join batch on audits.audit_id = batch.audit_id
