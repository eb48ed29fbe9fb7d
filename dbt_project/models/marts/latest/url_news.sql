with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

urls as (

    select * from {{ ref('urls') }}
    where news is not null

),

articles as (

    select
        urls.site_id,
        urls.audit_id,
        urls.sitemap_id,
        urls.position,
        urls.url,
        unnest(urls.news) as article,
        generate_subscripts(urls.news, 1) as ordinal
    from urls
    semi join audits on urls.audit_id = audits.audit_id

)

select
    * exclude (article, ordinal),
    article.*,
    ordinal
from articles
