-- Pages whose text has changed while their lastmod stayed the same.

{{ config(materialized='ephemeral') }}
{{ needs_rows('pages where len(edits) > 0') }}

with edits as (

    select
        audit_id,
        url_key,
        lastmod,
        unnest(edits) as edit
    from {{ ref('stg_pages') }}
    where lastmod = previous_lastmod

),

listed as (

    select * from {{ ref('int_listed_pages') }}

),

soft_404s as (

    select * from {{ ref('int_page_checks') }}
    where state = 'soft_404'

)

select
    listed.audit_id,
    listed.sitemap_id,
    listed.url,
    listed.url_key,
    'LASTMOD_STALE' as code,
    format(
        'The text of {} had changed by {}, and its lastmod has not moved.',
        listed.url, strftime(make_timestamp(epoch_us(min(edit.checked_at))), '%Y-%m-%d')
    ) as message,
    listed.lastmod_raw as excerpt
from edits
inner join listed on edits.audit_id = listed.audit_id and edits.url_key = listed.url_key
anti join soft_404s on edits.audit_id = soft_404s.audit_id and edits.url_key = soft_404s.url_key
where
    listed.lastmod_raw is not null
    -- If most pages changed in the same audit, the template changed rather than the content.
    and not (
        edit.compared >= {{ var('min_template_pages') }}
        and edit.changed > edit.compared * {{ var('template_change_share') }}
    )
    -- So it did if many pages had the very same edit, whatever their share.
    and coalesce(edit.alike, 1) < {{ var('min_alike_edits') }}
    -- A lastmod without a time cannot reflect a second edit on the same day.
    and not (
        strlen(listed.lastmod_raw) <= 10
        and edit.previous_checked_at between edits.lastmod and edits.lastmod + interval 24 hour
    )
group by listed.audit_id, listed.sitemap_id, listed.url, listed.url_key, listed.lastmod_raw
