-- Pages that lost something together with many others, and have not got it back.

{{ config(materialized='ephemeral') }}
{{ needs_rows('batch where not is_latest') }}

with changes as (

    select
        audits.audit_id,
        changes.* exclude (audit_id)
    from {{ ref('page_changes') }} as changes
    inner join {{ ref('stg_audits') }} as audits on changes.site_id = audits.site_id
    where changes.regression is not null and {{ is_recent('changes.changed_at', 'audits') }}

)

select
    changes.audit_id,
    changes.url,
    changes.url_key,
    'PAGES_REGRESSED' as code,
    changes.url || case changes.regression
        when 'shared title'
            then format(' was titled "{}", and is now titled "{}".', changes.old_value, changes.new_value)
        when 'text'
            then format(' had {:,} characters of text, and now has {:,}.', earlier.text_length, pages.text_length)
        when 'nofollow'
            then format(
                ' had {}, and now says "{}".',
                coalesce('the directives "' || changes.old_value || '"', 'no robots directive'), pages.robots
            )
        else format(' had the {} "{}", and now has none.', changes.regression, left(changes.old_value, 200))
    end as message,
    coalesce(changes.new_value, changes.old_value) as excerpt,
    changes.regression as pattern,
    changes.regression as detail
from changes
inner join {{ ref('page_versions') }} as earlier
    on changes.site_id = earlier.site_id and changes.url_key = earlier.url_key and changes.changed_at = earlier.valid_to
inner join {{ ref('int_current_versions') }} as pages
    on changes.audit_id = pages.audit_id and changes.url_key = pages.url_key
-- A page that recovered once starts afresh.
anti join {{ ref('page_versions') }} as later
    on
        changes.site_id = later.site_id
        and changes.url_key = later.url_key
        and later.valid_from between changes.changed_at and pages.valid_from
        and if(
            changes.field = 'title',
            earlier.head_title = later.head_title,
            not list_contains({{ losses('earlier', 'later') }}, changes.regression)
        )
-- A page that has moved or been deleted is done with. One that only fails has not recovered.
where if(pages.fault is null, pages.redirect_key is null, pages.is_listed or pages.fault = 'error')
qualify
    row_number() over (
        partition by changes.audit_id, changes.url_key, changes.regression order by changes.changed_at desc
    ) = 1
    -- A title has also recovered when the page has a new one of its own.
    and (
        changes.field <> 'title' or coalesce(pages.head_title = changes.new_value, pages.head_title is null)
        or count(distinct earlier.head_title) over (partition by changes.audit_id, pages.head_title) > 2
    )
