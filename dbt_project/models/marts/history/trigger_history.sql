{{ config(materialized='incremental', unique_key='audit_id') }}

with audits as (

    select * from {{ ref('int_new_audits') }}

),

statuses as (

    select * from {{ ref('int_trigger_statuses') }}

)

select
    statuses.* exclude (ignored),
    audits.started_at,
    statuses.ignored
from statuses
inner join audits on statuses.audit_id = audits.audit_id
order by audits.started_at, statuses.site_id, statuses.rule_id
