-- Compares a site's causes with those that a receiver has been told about (`$told`). The worst come first.
--
-- `change` is one of:
--   new, worse, grown, shrunk, resolved  the alert reports it
--   dismissed                            it is gone, and `changed_setting` can explain that
--   kept                                 the receiver knows the cause, and there is nothing to report
--   adopted                              record the cause as known, without an alert
-- A cause without a row is neither reported nor recorded.
--
-- Example: a receiver was told of 8 noindex pages, and there are now 30. If the other 22 just became noindex, the cause
-- has `grown`. If they were only checked for the first time, it is `kept`.

with told as (

    select unnest(
        $told::struct(cause_id varchar, told_at bigint, told_count bigint, grew_from bigint, severity varchar)[],
        recursive := true
    )

),

-- For each severity that the receiver hears only in some segments, the causes' URLs there.
narrowed as (

    select unnest(
        $narrowed::struct(cause_id varchar, severity varchar, url_count bigint, examples varchar[])[], recursive := true
    )

),

latest_audit as (

    select * from audits
    where audit_id = $audit

),

site_audits as (

    select
        audit_id,
        shows_removals
    from audits
    where site_id = $site

),

history as (

    select
        cause_history.* exclude (new_url_count),
        -- When the settings raise a cause from `info`, all its URLs look new, so discard that audit's count.
        if(lag(cause_history.severity) over by_time = 'info', null, cause_history.new_url_count) as new_url_count,
        site_audits.shows_removals,
        epoch_us(cause_history.started_at) as seen_at
    from cause_history
    inner join site_audits on cause_history.audit_id = site_audits.audit_id
    window by_time as (partition by cause_history.cause_id order by cause_history.started_at)

),

standing as (

    select
        causes.* replace (
            coalesce(narrowed.url_count, causes.url_count) as url_count,
            coalesce(narrowed.examples, causes.examples) as examples
        ),
        list_contains($severities, causes.severity) as is_wanted,
        narrowed.cause_id is null and list_contains($narrowed_severities, causes.severity) as is_elsewhere
    from causes
    left join narrowed on causes.cause_id = narrowed.cause_id and causes.severity = narrowed.severity
    where causes.site_id = $site and not list_contains($drop_codes, causes.code)

),

-- How each cause grew since the receiver was told of it, or else since it began. `changed_count` leaves out pages that
-- were checked for the first time, and pages that only moved here from another cause.
growth as (

    select
        standing.cause_id,
        sum(history.new_url_count) filter (history.seen_at > coalesce(told.told_at, 0)) as changed_count,
        sum(history.first_checked_url_count) filter (history.audit_id = $audit) as first_checked_count,
        least(any_value(told.told_count), min(history.url_count) filter (history.shows_removals)) as lowest_count,
        max({{ severity_order('history.severity') }})
            filter (history.seen_at >= $looked_at and history.severity <> 'info') as mildest_order
    from standing
    left join told on standing.cause_id = told.cause_id
    left join history
        on
            standing.cause_id = history.cause_id
            and history.seen_at >= coalesce(told.told_at, epoch_us(standing.first_seen_at))
    group by all

),

last_sightings as (

    select history.*
    from history
    semi join told on history.cause_id = told.cause_id
    qualify history.seen_at = max(history.seen_at) over (partition by history.cause_id)

),

-- How many findings of each known cause were fixed. A finding counts only if its subject was checked again.
repairs as (

    select
        told.cause_id,
        count(*) filter (finding_history.state = 'not_rechecked') as unseen_count,
        count(*) filter (finding_history.resolution = 'fixed' and epoch_us(finding_history.resolved_at) > told.told_at)
            as fixed_since_told,
        count(*) filter (
            finding_history.resolution = 'fixed' and finding_history.resolved_at > last_sightings.started_at
        ) as fixed_since_seen,
        min(finding_history.changed_setting) filter (finding_history.resolved_at > last_sightings.started_at)
            as changed_setting
    from told
    inner join last_sightings on told.cause_id = last_sightings.cause_id
    left join finding_history on told.cause_id = finding_history.cause_id and finding_history.site_id = $site
    group by all

),

-- `finding_history` does not track `info`, so any setting that can end such a cause counts as having done so.
reconfigured_notes as (

    select
        last_sightings.cause_id,
        min(setting_changes.setting) as changed_setting
    from last_sightings
    inner join setting_changes
        on setting_changes.site_id = $site and last_sightings.started_at < setting_changes.changed_at
    where
        last_sightings.severity = 'info'
        and (
            list_contains(setting_changes.codes, last_sightings.code) or list_contains(setting_changes.rechecks, 'file')
        )
    group by all

),

-- Known causes that the latest audit does not have. One that is `forgotten` or `shifted` is dropped without an alert.
vanished as (

    select
        last_sightings.*,
        coalesce(repairs.changed_setting, reconfigured_notes.changed_setting) as changed_setting,
        case
            when last_sightings.audit_id = $audit then 'forgotten'
            -- These codes report a change between two audits, so their absence does not mean that anything was fixed.
            when list_contains($event_codes, last_sightings.code) then 'forgotten'
            when repairs.unseen_count > 0 then 'kept'
            -- All its URLs still have the fault, as when robots.txt lets one of two blocked crawlers in again.
            when exists (
                select 1 from standing
                inner join history
                    on standing.cause_id = history.cause_id and standing.first_seen_at = history.started_at
                where
                    standing.code = last_sightings.code
                    and standing.first_seen_at > last_sightings.started_at
                    and history.url_count - history.new_url_count - history.first_checked_url_count
                    >= last_sightings.url_count
            ) then 'shifted'
            when repairs.fixed_since_seen * 2 > last_sightings.url_count then 'resolved'
            when repairs.fixed_since_seen > 0 and list_contains($site_codes, last_sightings.code) then 'resolved'
            when coalesce(repairs.changed_setting, reconfigured_notes.changed_setting) is not null then 'dismissed'
            when last_sightings.code in (select standing.code from standing) then 'shifted'
            -- `finding_history` does not track `info`, so only a complete audit shows that such a cause is gone.
            when last_sightings.severity = 'info'
                then if((select latest_audit.shows_removals from latest_audit), 'resolved', 'kept')
            else 'forgotten'
        end as change
    from last_sightings
    inner join repairs on last_sightings.cause_id = repairs.cause_id
    left join reconfigured_notes on last_sightings.cause_id = reconfigured_notes.cause_id
    anti join standing on last_sightings.cause_id = standing.cause_id

),

-- Causes that replace a known cause of the same code, as when a larger sample turns /de/shop/ into /de/.
successors as (

    select standing.cause_id
    from standing
    semi join vanished
        on
            standing.code = vanished.code
            and vanished.change = 'shifted'
            and standing.first_seen_at > vanished.started_at

),

present as (

    select
        standing.* replace (if(standing.is_elsewhere, told.told_count, standing.url_count) as url_count),
        standing.url_count - growth.changed_count - coalesce(growth.first_checked_count, 0) as unchanged_count,
        standing.severity in ('fatal', 'error')
        and {{ severity_order('standing.severity') }}
        < if(told.severity is null, growth.mildest_order, {{ severity_order('told.severity') }}) as is_worse,
        case
            -- It has become too mild for the receiver, which is still to hear of its end.
            when not standing.is_wanted
                then if(told.cause_id is null or standing.severity = 'info' or $is_new_receiver, null, 'kept')
            -- It has left the receiver's segments, and lasts in others.
            when standing.is_elsewhere then if(repairs.fixed_since_told > 0, 'resolved', null)
            when told.cause_id is null
                then case
                    when $is_upgrade then 'adopted'
                    when $is_new_receiver then 'new'
                    when is_worse then 'worse'
                    -- An error about the whole site is news however few of its pages have a new finding.
                    when list_contains($site_codes, standing.code) and standing.severity in ('fatal', 'error')
                        then 'new'
                    when growth.changed_count >= greatest(unchanged_count, 1) then 'new'
                    when standing.cause_id in (select successors.cause_id from successors) then 'adopted'
                    -- A cause of severity `info` has no count of changed URLs.
                    when standing.severity = 'info' and growth.changed_count is null then 'new'
                end
            when is_worse then 'worse'
            when
                coalesce(growth.changed_count >= greatest(unchanged_count, $min_urls), standing.severity = 'info')
                and standing.url_count - growth.lowest_count >= greatest(growth.lowest_count, $min_urls)
                then 'grown'
            -- A cause that had doubled has lost most of that growth, and mostly because findings were fixed.
            when
                standing.url_count * 2 < told.told_count + told.grew_from
                and repairs.fixed_since_told * 2 > told.told_count - standing.url_count
                then 'shrunk'
            else 'kept'
        end as change,
        growth.lowest_count,
        told.told_count
    from standing
    inner join growth on standing.cause_id = growth.cause_id
    left join told on standing.cause_id = told.cause_id
    left join repairs on standing.cause_id = repairs.cause_id
    where not standing.is_ignored

)

select
    cause_id,
    change,
    code,
    severity,
    title,
    pattern,
    list_contains($keyword_codes, code) as has_keyword,
    explanation,
    url_count,
    if(change = 'grown', lowest_count, told_count) as earlier_count,
    examples,
    rank
from present
where change is not null

union all by name

select
    vanished.cause_id,
    vanished.change,
    vanished.code,
    vanished.severity,
    vanished.title,
    vanished.pattern,
    if(list_contains($narrowed_severities, vanished.severity), told.told_count, vanished.url_count) as url_count,
    vanished.changed_setting
from vanished
inner join told on vanished.cause_id = told.cause_id
where
    vanished.change in ('kept', 'resolved', 'dismissed')
    and not vanished.is_ignored
    and (list_contains($severities, vanished.severity) or not (vanished.severity = 'info' or $is_new_receiver))

order by rank, url_count desc, code, pattern
