-- Every build loads the whole ledger, so this table is written anew.

{{ config(materialized='table') }}

select * from {{ ref('stg_submissions') }}
order by submitted_at, site_id, engine, subject
