-- Entries whose lastmod, changefreq or priority is invalid, or whose tags hold more than Yandex reads.

with entries as (

    select
        *,
        lastmod_raw is not null and not {{ has_valid_lastmod() }} as has_bad_lastmod,
        -- No valid value with a time is as short as YYYY-MM-DD.
        strlen(lastmod_raw) <= 10 as has_short_lastmod,
        changefreq not in ('always', 'hourly', 'daily', 'weekly', 'monthly', 'yearly', 'never') as has_bad_changefreq,
        priority is null and priority_raw is not null as has_bad_priority,
        kind <> 'text' and (
            strlen(loc) > {{ var('yandex_max_loc_bytes') }}
            or greatest(strlen(lastmod_raw), strlen(changefreq), strlen(priority_raw))
            > {{ var('yandex_max_field_bytes') }}
        ) as has_long_tag
    from {{ ref('stg_entries') }}

),

suspects as (

    select * from entries
    where has_bad_lastmod or has_short_lastmod or has_bad_changefreq or has_bad_priority or has_long_tag

),

invalid_values as (

    select
        audit_id,
        sitemap_id,
        position,
        loc as url,
        url_key,
        unnest([
            case
                when has_bad_lastmod
                    then {
                        'code': 'PROTOCOL_LASTMOD_INVALID',
                        'message': '"' || lastmod_raw || if(
                            kind = 'rss2.0',
                            '" is not an RFC 822 date.',
                            '" is not a W3C date, or a date with a time and a zone.'
                        ),
                        'excerpt': lastmod_raw,
                        'line': lastmod_line
                    }
                when has_short_lastmod
                    then {
                        'code': 'PROTOCOL_LASTMOD_DATE_ONLY',
                        'message': 'The lastmod ' || lastmod_raw || ' has no time.',
                        'excerpt': lastmod_raw,
                        'line': lastmod_line
                    }
            end,
            case
                when has_bad_changefreq
                    then {
                        'code': 'PROTOCOL_CHANGEFREQ_INVALID',
                        'message': '"' || changefreq || '" is not one of the seven values of changefreq.',
                        'excerpt': changefreq,
                        'line': changefreq_line
                    }
            end,
            case
                when
                    has_bad_priority
                    and regexp_full_match(priority_raw, '[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?')
                    and coalesce(try_cast(priority_raw as double) not between 0 and 1, true)
                    then {
                        'code': 'PROTOCOL_PRIORITY_OUT_OF_RANGE',
                        'message': 'Priority ' || priority_raw || ' is not between 0.0 and 1.0.',
                        'excerpt': priority_raw,
                        'line': priority_line
                    }
            end
        ]) as finding
    from suspects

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
    from suspects
    where has_long_tag

)

select
    * exclude (finding),
    finding.*
from invalid_values
where finding is not null

union all by name
select
    * exclude (tag, tag_line),
    'PROTOCOL_TAG_DATA_LIMIT_EXCEEDED' as code,
    format('The {} holds {:,} bytes, which is more than Yandex reads.', tag, strlen(excerpt)) as message,
    tag_line as line,
    tag as detail
from tags
where strlen(excerpt) > if(tag = 'loc', {{ var('yandex_max_loc_bytes') }}, {{ var('yandex_max_field_bytes') }})
