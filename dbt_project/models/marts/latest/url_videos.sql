with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

urls as (

    select * from {{ ref('urls') }}
    where video is not null

),

videos as (

    select
        urls.site_id,
        urls.audit_id,
        urls.sitemap_id,
        urls.position,
        urls.url,
        unnest(urls.video) as listed_video,
        generate_subscripts(urls.video, 1) as ordinal
    from urls
    semi join audits on urls.audit_id = audits.audit_id

)

select
    * exclude (listed_video, ordinal),
    listed_video.*,
    ordinal
from videos
