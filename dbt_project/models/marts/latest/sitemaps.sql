with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

files as (

    select * from {{ ref('int_sitemap_files') }}

),

sources as (

    select * from {{ ref('stg_sources') }}

)

select
    files.site_id,
    files.audit_id,
    files.sitemap_id,
    case when files.kind = 'index' then 'index' when files.kind is not null then 'urlset' end as type,
    regexp_replace(
        regexp_extract(regexp_replace(files.url, '^.*#archive-member:|[?#].*$', '', 'g'), '([^/\\]*)/*$', 1),
        '(?i)(\.(xml|txt|rss|atom|php|aspx?|ashx))?(\.gz)*$',
        ''
    ) as slug,
    files.url,
    files.entry_count as url_count,
    files.file_size,
    sources.fetched_at,
    sources.last_modified,
    sources.generated_at,
    sources.status as http_status,
    files.is_read as is_active,
    if(files.is_read, 'generated', sources.state) as status,
    sources.error,
    sources.format,
    sources.depth,
    if(files.is_read and files.kind <> 'index', files.lastmod_count, null) as lastmod_count,
    if(files.is_read and files.kind <> 'index', files.changefreq_count, null) as changefreq_count,
    if(files.is_read and files.kind <> 'index', files.priority_count, null) as priority_count
from files
inner join sources on files.audit_id = sources.audit_id and files.sitemap_id = sources.sitemap_id
semi join audits on files.audit_id = audits.audit_id
order by files.site_id, sources.ordinal
