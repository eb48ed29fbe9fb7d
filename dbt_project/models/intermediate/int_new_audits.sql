-- The audits that are not in the history tables yet. The window columns relate each one to the other new audits of its
-- site, because one build may process several.

{{ config(materialized='table') }}

select
    *,
    started_at = min(started_at) over site_audits as is_earliest,
    max(started_at) over site_audits as last_started_at,
    min(started_at) filter (shows_removals) over site_audits as first_complete_at,
    min(started_at) filter (shows_removals) over later_audits as next_complete_at
from {{ ref('stg_audits') }}
where is_new
window
    site_audits as (partition by site_id),
    later_audits as (partition by site_id order by started_at rows between 1 following and unbounded following)
