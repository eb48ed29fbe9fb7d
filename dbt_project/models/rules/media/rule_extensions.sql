-- Images, videos and news articles that are too many or have an invalid field.

with entries as not materialized (

    select * from {{ ref('stg_entries') }}

),

videos as (

    select
        audit_id,
        sitemap_id,
        position,
        loc,
        url_key,
        unnest(video) as item,
        'video:' || generate_subscripts(video, 1) as part
    from entries
    where video is not null

),

articles as not materialized (

    select
        audit_id,
        sitemap_id,
        position,
        loc,
        url_key,
        unnest(news) as item,
        'news:' || generate_subscripts(news, 1) as part
    from entries
    where news is not null

),

-- Each fault is the field, its value and what it should be. An absent field is left to the schema.
faults as (

    select
        * exclude (item),
        'PROTOCOL_VIDEO_FIELD_INVALID' as code,
        item.line,
        unnest([
            case
                when
                    not regexp_full_match(item.duration_raw, '\+?\d+')
                    or (item.duration_raw is not null and coalesce(item.duration, 0) < 1)
                    or item.duration > {{ var('max_video_seconds') }}
                    then ['duration', item.duration_raw, 'a whole number from 1 to {{ var("max_video_seconds") }}']
            end,
            case
                when
                    not regexp_full_match(item.rating_raw, '[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?')
                    or try_cast(item.rating_raw as double) not between 0 and 5
                    then ['rating', item.rating_raw, 'a number from 0 to 5']
            end,
            case
                when len(item.tags) > {{ var('max_video_tags') }}
                    then ['tag', array_to_string(item.tags, ', '), 'given at most {{ var("max_video_tags") }} times']
            end,
            case
                when length(item.description) > {{ var('max_video_description_length') }}
                    then [
                        'description', item.description, 'at most {{ var("max_video_description_length") }} characters'
                    ]
            end,
            case
                when item.family_friendly_raw not in ('yes', 'no')
                    then ['family_friendly', item.family_friendly_raw, 'yes or no']
            end,
            case
                when item.requires_subscription_raw not in ('yes', 'no')
                    then ['requires_subscription', item.requires_subscription_raw, 'yes or no']
            end,
            case when item.live_raw not in ('yes', 'no') then ['live', item.live_raw, 'yes or no'] end,
            case
                when
                    item.restriction is not null
                    and coalesce(item.restriction_relationship, '') not in ('allow', 'deny')
                    then ['restriction', item.restriction_relationship, 'given a relationship of allow or deny']
            end,
            case
                when item.platform is not null and coalesce(item.platform_relationship, '') not in ('allow', 'deny')
                    then ['platform', item.platform_relationship, 'given a relationship of allow or deny']
            end
        ]) as fault
    from videos

    union all
    select
        * exclude (item),
        'PROTOCOL_NEWS_FIELD_INVALID' as code,
        item.line,
        unnest([
            case
                when not regexp_full_match(item.publication_language, '[a-z]{2,3}|zh-cn|zh-tw')
                    then ['language', item.publication_language, 'two or three lower-case letters, zh-cn or zh-tw']
            end,
            case
                when
                    item.publication_date_raw is not null
                    and not {{ is_w3c_datetime('item.publication_date_raw', 'item.publication_date') }}
                    then ['publication_date', item.publication_date_raw, 'a W3C date, or a date with a time and a zone']
            end
        ]) as fault
    from articles

)

select
    audit_id,
    sitemap_id,
    position,
    loc as url,
    url_key,
    code,
    format('{}:{} must be {}.', split_part(part, ':', 1), fault[1], fault[3]) as message,
    fault[2] as excerpt,
    line,
    part,
    fault[1] as detail
from faults
where fault is not null

union all by name
select
    audit_id,
    sitemap_id,
    position,
    loc as url,
    url_key,
    'PROTOCOL_IMAGE_COUNT_EXCEEDED' as code,
    format('The entry has {:,} images, and the limit is {:,}.', len(images), {{ var('max_images_per_url') }})
        as message,
    len(images)::varchar as excerpt,
    line
from entries
where len(images) > {{ var('max_images_per_url') }}

union all by name
select
    audit_id,
    sitemap_id,
    'PROTOCOL_NEWS_COUNT_EXCEEDED' as code,
    format('The file has {:,} news articles, and the limit is {:,}.', count(*), {{ var('max_news_per_file') }})
        as message,
    count(*)::varchar as excerpt
from articles
group by audit_id, sitemap_id
having count(*) > {{ var('max_news_per_file') }}
