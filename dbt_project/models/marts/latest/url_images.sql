with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

urls as (

    select * from {{ ref('urls') }}
    where images is not null

),

listed_images as (

    select
        urls.site_id,
        urls.audit_id,
        urls.sitemap_id,
        urls.position,
        urls.url,
        unnest(urls.images) as image,
        generate_subscripts(urls.images, 1) as ordinal
    from urls
    semi join audits on urls.audit_id = audits.audit_id

)

select
    * exclude (image, ordinal),
    image.loc as image_loc,
    image.title as image_title,
    image.caption as image_caption,
    image.geo_location as image_geo_location,
    image.license as image_license,
    ordinal
from listed_images
