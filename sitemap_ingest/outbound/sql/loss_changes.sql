-- The files and segments that have lost at least half of their URLs since a receiver's last alert (`lost`), and the
-- state of the losses that it already knows (`regained` or `kept`). Only complete audits are compared, so an outage is
-- never taken for a loss. `$wanted` limits this to some segments, unless it is empty.
--
-- Example: a file goes from 120 URLs to 20, and is `lost`. It is `regained` once it has more than 70, the midpoint.

with told as (

    select unnest(
        $told::struct(kind varchar, subject varchar, lost_at bigint, count_before bigint, count_after bigint)[],
        recursive := true
    )

),

site_audits as (

    select
        audit_id,
        epoch_us(started_at) as seen_at
    from audits
    where site_id = $site and shows_removals

),

settings as (

    select
        epoch_us(changed_at) as changed_at,
        setting,
        list_contains(rechecks, 'file') as changes_files
    from setting_changes
    where site_id = $site

),

-- The audits since the receiver's last alert, and the one before them to compare with.
compared as (

    select * from site_audits
    qualify coalesce(lead(seen_at) over (order by seen_at) > $after, true)

),

counts as (

    select
        audit_id,
        'file' as kind,
        trend_id as subject,
        min(url) as name,
        sum(url_count) as url_count
    from sitemap_history
    semi join compared using (audit_id)
    where type = 'urlset'
    group by all

    union all

    select
        audit_id,
        'segment' as kind,
        segment as subject,
        segment as name,
        url_count
    from segment_history
    semi join compared using (audit_id)

),

subjects as (

    select
        counts.kind,
        counts.subject,
        arg_max(counts.name, compared.seen_at) as name
    from counts
    inner join compared on counts.audit_id = compared.audit_id
    group by all

),

-- The count of every subject in every audit. A file or segment that a complete audit lacks counts as 0.
readings as (

    select
        subjects.*,
        compared.*,
        coalesce(counts.url_count, 0) as count_after,
        lag(count_after) over by_time as count_before,
        lag(compared.seen_at) over by_time as seen_before,
        counts.subject is null and lag(counts.subject) over by_time is not null as has_vanished,
        last(count_after) over (by_time rows between current row and unbounded following) as url_count
    from subjects
    cross join compared
    left join counts
        on compared.audit_id = counts.audit_id and subjects.kind = counts.kind and subjects.subject = counts.subject
    window by_time as (partition by subjects.kind, subjects.subject order by compared.seen_at)

),

removed as (

    select
        audit_id,
        afterwards,
        {{ segment_of(decoded('url_key'), segments) }} as segment
    from url_changes
    semi join compared using (audit_id)
    where change = 'removed'

),

-- The URLs that left each segment and did not move. Which file listed a removed URL is not stored, so the row with
-- `kind` file counts them all.
removals as (

    select
        audit_id,
        if(grouping(segment) = 1, 'file', 'segment') as kind,
        segment,
        {{ lost_count('afterwards') }} as lost_count
    from removed
    where len($wanted::varchar[]) = 0 or list_contains($wanted, segment)
    group by grouping sets ((audit_id), (audit_id, segment))

),

-- The settings can make a whole file disappear, with its URLs. They cannot take URLs out of a file.
reconfigured as (

    select readings.*
    from readings
    semi join settings
        on
            settings.changes_files
            and readings.seen_before < settings.changed_at
            and readings.seen_at >= settings.changed_at
    where readings.kind = 'file' and readings.has_vanished

),

-- A loss is capped at the number of URLs that left the site, so URLs that are now in another file do not count.
losses as (

    select readings.*
    from readings
    inner join removals
        on
            readings.audit_id = removals.audit_id
            and readings.kind = removals.kind
            and (readings.kind = 'file' or readings.subject = removals.segment)
    anti join reconfigured
        on
            readings.audit_id = reconfigured.audit_id
            and (readings.kind = 'segment' or readings.subject = reconfigured.subject)
    where
        least(readings.count_before - greatest(readings.count_after, readings.url_count), removals.lost_count)
        >= greatest(readings.count_before / 2, $min_urls)
        and readings.count_before is not null
    qualify readings.seen_at = min(readings.seen_at) over (partition by readings.kind, readings.subject)

),

latest as (

    select * from readings
    qualify seen_at = max(seen_at) over ()

)

select
    kind,
    subject,
    'lost' as change,
    name,
    seen_at as lost_at,
    count_before::bigint as count_before,
    url_count::bigint as count_after,
    url_count::bigint as url_count
from losses

union all by name

select
    told.*,
    if(latest.url_count * 2 > told.count_before + told.count_after, 'regained', 'kept') as change,
    latest.name,
    latest.url_count::bigint as url_count
from told
anti join losses on told.kind = losses.kind and told.subject = losses.subject
semi join site_audits on told.lost_at = site_audits.seen_at
anti join settings
    on told.lost_at < settings.changed_at and told.kind = 'segment' and settings.setting in ('segments', 'unknown')
left join latest on told.kind = latest.kind and told.subject = latest.subject
where told.lost_at > $forget_before

order by count_before desc, kind, name
