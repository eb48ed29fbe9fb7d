{{ config(materialized='incremental', unique_key=['import_id', 'source']) }}

with logs as (

    select * from {{ ref('stg_log_imports') }}

)

select
    site_id,
    import_id,
    'logs' as source,
    item,
    name,
    format,
    imported_at,
    rows_read,
    rows_kept,
    rows_unreadable,
    period_start,
    period_end,
    problem
from logs
order by imported_at
