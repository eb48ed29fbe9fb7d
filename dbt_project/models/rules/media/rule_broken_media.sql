-- Entries with an image or a video thumbnail that does not exist. Only a 404 or a 410 says so, and not while the site
-- is down or gives a blanket answer.

{{ config(materialized='ephemeral') }}
{{ needs_rows('media_checks where status in (404, 410)') }}

with missing as (

    select
        checks.audit_id,
        checks.url,
        checks.status,
        checks.is_carried
    from {{ ref('stg_media_checks') }} as checks
    where
        checks.error_class = 'http_status' and checks.status in (404, 410)
        and checks.audit_id not in (
            select outages.audit_id from {{ ref('int_outages') }} as outages
            inner join {{ ref('stg_audits') }} as audits on outages.audit_id = audits.audit_id
            where audits.is_built_site is not true
        )

),

entries as not materialized (

    select * from {{ ref('stg_entries') }}
    where audit_id in (select missing.audit_id from missing)

),

items as (

    {% for kind, list, field in [('image', 'images', 'loc'), ('video', 'video', 'thumbnail_loc')] %}
        select
            audit_id,
            sitemap_id,
            position,
            loc,
            url_key,
            line,
            '{{ kind }}' as kind,
            unnest(list_transform({{ list }}, lambda item: item.{{ field }})) as media_url,
            generate_subscripts({{ list }}, 1) as item_number
        from entries
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

broken as (

    select
        items.* exclude (media_url, item_number),
        count(*) as item_count,
        min(items.item_number) as first_number,
        arg_min(items.media_url, items.item_number) as media_url,
        arg_min(missing.status, items.item_number) as status,
        arg_min(missing.is_carried, items.item_number) as is_carried
    from items
    inner join missing on items.audit_id = missing.audit_id and items.media_url = missing.url
    group by all

)

select
    audit_id,
    sitemap_id,
    position,
    loc as url,
    url_key,
    'MEDIA_URL_BROKEN' as code,
    if(kind = 'image', 'image', 'thumbnail') as pattern,
    format('The {} {} ', pattern, media_url)
    || if(is_carried, format('answered {} when it was last checked.', status), format('does not exist ({}).', status))
    || {{ one_of('item_count', 'files') }} as message,
    media_url as excerpt,
    item_count,
    line,
    kind || ':' || first_number as part,
    kind as detail
from broken
