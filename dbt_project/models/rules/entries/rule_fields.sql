-- Entries whose lastmod, changefreq or priority is invalid, or whose tags hold more than Yandex reads.

with entries as not materialized (

    select * from {{ ref('stg_entries') }}

),

yandex_audits as (

    select * from {{ ref('stg_audits') }}
    where ruleset = 'yandex'

),

dates as (

    select
        *,
        {{ has_valid_lastmod() }} as is_valid
    from entries
    where lastmod_raw is not null

),

tags as (

    select
        audit_id,
        sitemap_id,
        position,
        loc as url,
        url_key,
        unnest(['loc', 'lastmod', 'changefreq', 'priority']) as tag,
        unnest([loc, lastmod_raw, changefreq, priority_raw]) as excerpt,
        unnest([loc_line, lastmod_line, changefreq_line, priority_line]) as tag_line
    from entries
    where
        kind <> 'text'
        and audit_id in (select yandex_audits.audit_id from yandex_audits)
        and greatest(strlen(loc), strlen(lastmod_raw), strlen(changefreq), strlen(priority_raw))
        > {{ var('yandex_max_field_bytes') }}

)

select
    audit_id,
    sitemap_id,
    position,
    loc as url,
    url_key,
    if(is_valid, 'PROTOCOL_LASTMOD_DATE_ONLY', 'PROTOCOL_LASTMOD_INVALID') as code,
    case
        when is_valid then 'The lastmod ' || lastmod_raw || ' has no time.'
        when kind = 'rss2.0' then '"' || lastmod_raw || '" is not an RFC 822 date.'
        else '"' || lastmod_raw || '" is not a W3C date, or a date with a time and a zone.'
    end as message,
    lastmod_raw as excerpt,
    lastmod_line as line
from dates
-- No valid value with a time is as short as YYYY-MM-DD.
where strlen(lastmod_raw) <= 10 or not is_valid

union all

select
    audit_id,
    sitemap_id,
    position,
    loc as url,
    url_key,
    'PROTOCOL_CHANGEFREQ_INVALID' as code,
    '"' || changefreq || '" is not one of the seven values of changefreq.' as message,
    changefreq as excerpt,
    changefreq_line as line
from entries
where changefreq not in ('always', 'hourly', 'daily', 'weekly', 'monthly', 'yearly', 'never')

union all

select
    audit_id,
    sitemap_id,
    position,
    loc as url,
    url_key,
    'PROTOCOL_PRIORITY_OUT_OF_RANGE' as code,
    'Priority ' || priority_raw || ' is not between 0.0 and 1.0.' as message,
    priority_raw as excerpt,
    priority_line as line
from entries
where
    priority is null
    and regexp_full_match(priority_raw, '[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?')
    and coalesce(try_cast(priority_raw as double) not between 0 and 1, true)

union all by name

select
    * exclude (tag, tag_line),
    'PROTOCOL_TAG_DATA_LIMIT_EXCEEDED' as code,
    format('The {} holds {:,} bytes, which is more than Yandex reads.', tag, strlen(excerpt)) as message,
    tag_line as line,
    tag as detail
from tags
where strlen(excerpt) > if(tag = 'loc', {{ var('yandex_max_loc_bytes') }}, {{ var('yandex_max_field_bytes') }})
