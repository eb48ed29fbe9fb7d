-- Sites that list far fewer URLs than when their sitemaps were last read. URLs that have moved do not count.

{{ config(materialized='ephemeral') }}
{{ needs_rows('audits where not is_first') }}

with audits as (

    select * from {{ ref('stg_audits') }}

),

removals as (

    select
        changes.audit_id,
        {{ lost_count('changes.afterwards') }} as lost_count
    from {{ ref('url_changes') }} as changes
    semi join audits on changes.audit_id = audits.audit_id
    where changes.change = 'removed'
    group by all

)

select
    audits.audit_id,
    'URL_COUNT_DROPPED' as code,
    format(
        'The sitemaps list {:,} URLs, down from {:,} when they were last read.',
        audits.distinct_url_count, audits.earlier_url_count
    ) as message,
    audits.distinct_url_count::varchar as excerpt
from audits
left join removals on audits.audit_id = removals.audit_id
where
    audits.shows_removals
    and least(audits.earlier_url_count - audits.distinct_url_count, removals.lost_count) * 100
    > audits.earlier_url_count * {{ var('max_url_drop_percent') }}
