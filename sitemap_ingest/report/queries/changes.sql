-- What the audit of a given time found changed, by kind of change, each with its first examples.

with changes as (

    select
        change,
        url,
        null as code
    from url_changes
    where changed_at = $started_at
    union all
    select
        case when state = 'open' then 'new' else state end as change,
        url,
        code
    from finding_history
    where
        not is_ignored
        and (state = 'not_rechecked' or resolved_at = $started_at or first_seen_at = $started_at)

)

select
    change,
    count(*) as count,
    arg_min({ 'url': url, 'code': code }, (code, url), 20) as examples
from changes
group by change
