-- The audits in this build, each with its place in it.

{{ config(materialized='table') }}

with audits as (

    select * from {{ source('sitemap_audit', 'audits') }}

),

batch as (

    select * from {{ source('sitemap_audit', 'batch') }}

)

select
    audits.*,
    batch.is_new,
    batch.is_latest
from audits
inner join batch on audits.audit_id = batch.audit_id
