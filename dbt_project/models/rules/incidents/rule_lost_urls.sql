-- URLs that worked, have left the sitemaps and now fail. The severity depends on what was lost.

{{ config(materialized='ephemeral') }}
{{ needs_rows('batch where not is_latest') }}

with clicked as (

    {% if has_rows('console_reports') %}
        select
            join_id as audit_id,
            url_key,
            clicks
        from {{ ref('int_engine_urls') }}
        where clicks > 0
    {% else %}
        select
            null::varchar as audit_id,
            null::varchar as url_key,
            null::bigint as clicks
    {% endif %}

),

lost as (

    select
        departures.*,
        successors.successor,
        clicked.clicks,
        masses.estimated_count,
        masses.listed_count,
        case
            when masses.audit_id is not null then 'many at once'
            when clicked.clicks > 0 then 'had clicks'
            when successors.successor is not null then 'has a successor'
            else 'deleted'
        end as pattern
    from {{ ref('int_departures') }} as departures
    left join {{ ref('int_successors') }} as successors
        on departures.audit_id = successors.audit_id and departures.url_key = successors.url_key
    left join {{ ref('int_mass_losses') }} as masses
        on departures.audit_id = masses.audit_id and departures.removed_at = masses.removed_at
    left join clicked on departures.audit_id = clicked.audit_id and departures.url_key = clicked.url_key
    -- Sites often send deleted pages to the home page on purpose. That is a loss only if the page lives on elsewhere.
    where
        departures.is_lost and departures.sound is not null
        and (departures.latest.fault <> 'home' or successors.successor is not null)

)

select
    audit_id,
    url,
    url_key,
    'URL_LOST' as code,
    concat(
        url, ' has left the sitemaps, and now ', {{ fault_phrase('latest') }}, '.',
        ' It had ' || {{ number_of('clicks', "'click'") }} || ' from Google.',
        ' Its successor is ' || successor || '.'
    ) as message,
    coalesce(format('{:,} of {:,}', estimated_count, listed_count), successor, latest.status) as excerpt,
    case pattern when 'many at once' then 'error' when 'deleted' then 'info' end as severity,
    pattern
from lost
-- A page that was simply deleted is noted once.
where pattern <> 'deleted' or removed_at = started_at
