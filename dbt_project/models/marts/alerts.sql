-- Every build loads the whole ledger, so this table is rebuilt in full.

{{ config(materialized='table') }}

select
    *,
    row_number() over (partition by site_id order by sent_at, receiver, position) as ordinal
from {{ ref('stg_alerts') }}
order by sent_at, site_id, ordinal
