-- What became of the URLs that the audit of `$seen_at` removed from the segments in `$wanted`, or from the whole site
-- if that is empty. `cause_id` is the worst cause that those URLs gained in that audit. `is_mended` says that it
-- covered most of the requested ones, and that all those findings are resolved.

with removed as (

    select
        epoch_us(changed_at) as seen_at,
        url_key,
        afterwards
    from url_changes
    where
        site_id = $site and change = 'removed' and epoch_us(changed_at) = $seen_at
        and (len($wanted::varchar[]) = 0 or list_contains($wanted, {{ segment_of(decoded('url_key'), segments) }}))

),

explanations as (

    select
        removed.seen_at,
        history.cause_id,
        min({{ severity_order('history.severity') }}) as gravity,
        count(*) as finding_count,
        bool_and(history.resolved_at is not null) as is_resolved
    from removed
    inner join finding_history as history
        on
            history.site_id = $site
            and removed.url_key = history.url_key
            and removed.seen_at = epoch_us(history.first_seen_at)
    where not history.is_ignored
    group by removed.seen_at, history.cause_id
    qualify row_number() over (partition by removed.seen_at order by gravity, finding_count desc, history.cause_id) = 1

)

select
    {{ lost_count('removed.afterwards') }} as lost_count,
    any_value(explanations.cause_id) as cause_id,
    coalesce(
        any_value(explanations.is_resolved) and any_value(explanations.finding_count) * 2 > count(removed.afterwards),
        false
    ) as is_mended
from removed
left join explanations on removed.seen_at = explanations.seen_at
group by removed.seen_at
