-- The pages that worked until lately and are now broken, hidden or blocked. Advice on them must assume an accident.

{{ config(materialized='ephemeral') }}

select
    pages.audit_id,
    pages.url_key
from {{ ref('int_current_versions') }} as pages
where
    pages.has_broken
    -- It worked when our crawler was last allowed to fetch it, or before the whole site went down.
    or (pages.fault is null and (pages.audit_id, pages.url_key) in (
        select (matches.audit_id, matches.url_key) from {{ ref('stg_robots_matches') }} as matches
        where matches.is_forbidden
        union all
        select (checks.audit_id, checks.url_key) from {{ ref('int_page_checks') }} as checks
        where checks.is_outage
    ))
