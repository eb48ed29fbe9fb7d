{{ config(materialized='incremental', unique_key='import_id') }}

with requests as (

    select * from {{ ref('stg_log_requests') }}

)

select
    site_id,
    import_id,
    item,
    line,
    requested_at,
    crawler,
    crawler_kind,
    method,
    url,
    status,
    verification
from requests
