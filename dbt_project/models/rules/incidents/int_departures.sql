-- At each audit, the URLs that left the sitemaps in the last `incident_days`, have not returned, and were fetched both
-- before and after they left. A server error or a login says nothing about whether a page is gone, and is passed over.

{{ config(materialized='table') }}

with removals as (

    select
        audits.site_id,
        audits.audit_id,
        audits.started_at,
        changes.url_key,
        arg_max(changes.url, changes.changed_at) as url,
        max(changes.changed_at) as removed_at,
        -- Whether it was first listed only shortly before it left.
        arg_min(changes.change, changes.changed_at) = 'added'
        and min(changes.changed_at) > removed_at - to_hours(24 * {{ var('incident_days') }}) as is_young
    from {{ ref('url_changes') }} as changes
    inner join {{ ref('stg_audits') }} as audits on changes.site_id = audits.site_id
    semi join {{ ref('int_current_versions') }} as known
        on audits.audit_id = known.audit_id and changes.url_key = known.url_key
    where changes.change <> 'lastmod_changed' and changes.changed_at <= audits.started_at
    group by audits.site_id, audits.audit_id, audits.started_at, changes.url_key
    having arg_max(changes.change, changes.changed_at) = 'removed' and {{ is_recent('removed_at', 'audits') }}

),

versions as (

    select
        removals.*,
        versions,
        versions.valid_from >= removals.removed_at as is_afterwards,
        -- A 410 says that it was meant to go.
        coalesce(versions.fault in ('gone', 'loop', 'home') and versions.final_status <> 410, false) as is_lost
    from removals
    inner join {{ ref('page_versions') }} as versions
        on
            removals.site_id = versions.site_id
            and removals.url_key = versions.url_key
            and removals.started_at >= versions.valid_from
    where versions.fault is distinct from 'error'

)

select
    site_id,
    audit_id,
    started_at,
    url,
    url_key,
    removed_at,
    is_young,
    -- Its last version as a sound page, if that was recent when it left.
    arg_max(versions, versions.valid_from) filter (
        not is_afterwards and versions.fault is null and versions.redirect_key is null
        and coalesce(versions.valid_to > removed_at - to_hours(24 * {{ var('incident_days') }}), true)
    ) as sound,
    arg_max(versions, versions.valid_from) as latest,
    arg_max(is_lost, versions.valid_from) as is_lost,
    list(distinct versions.fault) filter (is_lost and is_afterwards) as faults
from versions
group by site_id, audit_id, started_at, url, url_key, removed_at, is_young
having bool_or(is_afterwards) and not bool_and(is_afterwards)
