-- What changed about the URL, newest first: the rows of `page_changes`, and its `listing`, `lastmod` and `state`.

with listings as (
    from url_changes where site_id = getvariable('site_id') and url_key = getvariable('url_key')
),

-- A site's first audit adds nothing to `url_changes`.
first_listing as (
    select min(valid_from) as changed_at
    from url_history
    where site_id = getvariable('site_id') and url_key = getvariable('url_key')
    having changed_at is not null
),

states as (
    select
        valid_from as changed_at,
        'state' as field,
        lag(page_state) over (order by valid_from) as old_value,
        page_state as new_value
    from page_history
    where site_id = getvariable('site_id') and url_key = getvariable('url_key')
),

changes as (
    select changed_at, 'listing' as field, null::varchar as old_value, 'listed' as new_value
    from first_listing
    anti join listings using (changed_at)
    union all
    select changed_at, 'listing', null, concat(change, ', ' || afterwards)
    from listings
    where change <> 'lastmod_changed'
    union all
    select
        changed_at,
        'lastmod',
        strftime(timezone('UTC', previous_lastmod), '%Y-%m-%dT%H:%M:%SZ'),
        strftime(timezone('UTC', lastmod), '%Y-%m-%dT%H:%M:%SZ')
    from listings
    where change = 'lastmod_changed'
    union all
    from states where old_value is distinct from new_value
    union all
    select changed_at, field, old_value, new_value
    from page_changes
    where site_id = getvariable('site_id') and url_key = getvariable('url_key')
)

from changes order by changed_at desc, field
