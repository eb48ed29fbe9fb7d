-- At each audit, the recent audits in which a large part of the site was lost at once.
--
-- Example: 6,000 of 10,000 URLs leave. 40 of them had been fetched before and are fetched again, and 30 of those worked
-- and are now lost, so about 4,500 are. That is over a fifth of the site, and it usually deletes 20 URLs at a time.

{{ config(materialized='ephemeral') }}

with samples as (

    select
        departures.site_id,
        departures.audit_id,
        departures.started_at,
        departures.removed_at,
        count(*) as checked_count,
        count(*) filter (departures.is_young) as young_count,
        count(*) filter (
            departures.sound is not null
            and (successors.url_key is not null or list_has_any(departures.faults, ['gone', 'loop']))
        ) as lost_count
    from {{ ref('int_departures') }} as departures
    left join {{ ref('int_successors') }} as successors
        on departures.audit_id = successors.audit_id and departures.url_key = successors.url_key
    group by all
    having lost_count >= 3

),

moves as (

    select
        site_id,
        changed_at,
        change,
        afterwards,
        change = 'added' and lag(change) over by_time = 'removed'
        and coalesce(lag(afterwards) over by_time <> 'moved', true) as is_return,
        lead(changed_at) over by_time as next_at
    from {{ ref('url_changes') }}
    where change <> 'lastmod_changed' and site_id in (select samples.site_id from samples)
    window by_time as (partition by site_id, url_key order by changed_at)

),

-- The turnover of each audit of the last 90 days. A URL that has come back since was not deleted. Nor was one that
-- redirects or still works, for which the URLs that were fetched stand for all.
turnovers as (

    select
        samples.audit_id,
        samples.removed_at,
        moves.changed_at,
        count(*) filter (moves.change = 'removed') as removed_count,
        count(*) filter (moves.change = 'removed' and coalesce(moves.next_at > samples.started_at, true))
        * coalesce(avg((moves.afterwards in ('lost', 'gone', 'to_home', 'target_broken', 'unknown'))::int), 1)
            as deleted_count,
        count(*) filter (moves.is_return) as returned_count
    from samples
    inner join moves
        on
            samples.site_id = moves.site_id
            and moves.changed_at between samples.removed_at - interval 2160 hour and samples.started_at
    group by all

),

earlier_audits as (

    select
        samples.audit_id,
        samples.removed_at,
        count(distinct history.audit_id) as audit_count
    from samples
    inner join {{ ref('segment_history') }} as history
        on
            samples.site_id = history.site_id
            and history.started_at >= samples.removed_at - interval 2160 hour
            and samples.removed_at > history.started_at
    group by all

),

-- The usual turnover is the mean of the earlier audits. For a site that deletes in batches it is the second largest
-- of the other audits, since the largest may be another accident.
totals as (

    select
        turnovers.audit_id,
        turnovers.removed_at,
        max(turnovers.removed_count) filter (turnovers.changed_at = turnovers.removed_at) as removed_count,
        max(turnovers.returned_count) filter (turnovers.changed_at = turnovers.removed_at) as returned_count,
        greatest(
            sum(turnovers.deleted_count) filter (turnovers.changed_at < turnovers.removed_at)
            / greatest(max(earlier_audits.audit_count) - 1, 1),
            (max(turnovers.deleted_count, 2) filter (turnovers.changed_at <> turnovers.removed_at))[2],
            0
        ) as usual_count
    from turnovers
    left join earlier_audits
        on turnovers.audit_id = earlier_audits.audit_id and turnovers.removed_at = earlier_audits.removed_at
    group by all

),

estimates as (

    select
        samples.*,
        totals.usual_count,
        totals.removed_count * samples.lost_count // samples.checked_count as estimated_count,
        -- When a change of addresses is undone, the short-lived URLs go and the old ones return. That is no loss.
        estimated_count
        - least(totals.returned_count, totals.removed_count * samples.young_count // samples.checked_count) as net_count
    from samples
    inner join totals on samples.audit_id = totals.audit_id and samples.removed_at = totals.removed_at
    where net_count >= {{ var('min_lost_urls') }} and net_count > {{ var('min_turnover_factor') }} * totals.usual_count

)

select
    estimates.audit_id,
    estimates.removed_at,
    estimates.estimated_count,
    count(*) as listed_count
from estimates
inner join {{ ref('url_history') }} as listed
    on
        estimates.site_id = listed.site_id
        and estimates.removed_at > listed.valid_from
        and estimates.removed_at <= coalesce(listed.valid_to, 'infinity')
group by estimates.audit_id, estimates.removed_at, estimates.estimated_count, estimates.net_count
having estimates.net_count >= count(*) * {{ var('min_lost_share') }}
