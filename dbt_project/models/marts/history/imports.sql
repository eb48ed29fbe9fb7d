{{ config(materialized='incremental', unique_key=['import_id', 'source']) }}

with landed as (

    select
        *,
        'logs' as source
    from {{ ref('stg_log_imports') }}

    union all

    select
        *,
        'search_console' as source
    from {{ ref('stg_console_imports') }}

)

select
    site_id,
    import_id,
    source,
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
from landed
order by imported_at
