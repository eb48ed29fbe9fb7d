with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

urls as (

    select * from {{ ref('urls') }}
    where alternates is not null

),

listed_alternates as (

    select
        urls.site_id,
        urls.audit_id,
        urls.sitemap_id,
        urls.position,
        urls.url,
        unnest(urls.alternates) as alternate,
        generate_subscripts(urls.alternates, 1) as ordinal
    from urls
    semi join audits on urls.audit_id = audits.audit_id

)

select
    * exclude (alternate, ordinal),
    alternate.*,
    ordinal
from listed_alternates
