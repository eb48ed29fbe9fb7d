-- What concerns a site as a whole: no sitemap, no head link, a crawl cut short, a fall in its URL count.

with audits as (

    select * from {{ ref('stg_audits') }}

),

searches as (

    select * from {{ ref('trigger_sitemap_absent') }}

),

coverage as (

    select * from {{ ref('stg_coverage') }}

),

crawls as (

    select * from {{ ref('int_crawls') }}

),

sources as (

    select * from {{ ref('stg_sources') }}

),

-- An audit of several sites may find sitemaps on one while another answers nothing.
silent_origins as (

    select
        audit_id,
        regexp_extract(sitemap_url, '^https?://[^/]*/') as url,
        arg_min(error, ordinal) as error
    from {{ ref('stg_tree') }}
    where provenance = 'guessed-path' and url <> ''
    group by all
    having bool_and(error_class is not null and coalesce(http_status = 429 or http_status >= 500, true))

),

unlinked_heads as (

    select audit_id from {{ ref('stg_pages') }}
    where is_html
    group by audit_id
    -- A cut body can show a link, but not that there is none.
    having bool_or(not is_cut and final_key = url_key) and not bool_or(len(sitemap_links) > 0)

)

select
    searches.audit_id,
    if(searches.status = 'fail', 'SITEMAP_NOT_FOUND', 'SITEMAP_SEARCH_FAILED') as code,
    searches.message,
    audits.site_url as excerpt
from searches
inner join audits on searches.audit_id = audits.audit_id
where audits.searched and searches.status <> 'pass'

union all by name
select
    silent_origins.audit_id,
    silent_origins.url,
    'SITEMAP_SEARCH_FAILED' as code,
    format('{} could not be searched for sitemaps. {}', silent_origins.url, silent_origins.error) as message,
    silent_origins.url as excerpt
from silent_origins
semi join searches on silent_origins.audit_id = searches.audit_id and searches.status = 'pass'
anti join sources
    on silent_origins.audit_id = sources.audit_id and starts_with(sources.requested_key, silent_origins.url)

union all by name
select
    audit_id,
    'HEAD_SITEMAP_LINK_MISSING' as code,
    'No page that was checked has a <link rel="sitemap"> in its head.' as message
from unlinked_heads

union all by name
select
    coverage.audit_id,
    'CRAWL_CAP_REACHED' as code,
    array_to_string(coverage.caps_hit, ', ') as excerpt,
    format('Page checks were cut short by {}. Pages fetched: {:,}.', excerpt, coverage.attempted) as message
from coverage
semi join crawls on coverage.audit_id = crawls.audit_id and crawls.has_pages
where coverage.partial_run

union all by name
select
    audit_id,
    'URL_COUNT_DROPPED' as code,
    format(
        'The sitemaps list {:,} URLs, down from {:,} in the last complete audit.',
        distinct_url_count, last_complete_url_count
    ) as message,
    distinct_url_count::varchar as excerpt
from audits
where
    is_complete
    and (last_complete_url_count - distinct_url_count) * 100
    > last_complete_url_count * {{ var('max_url_drop_percent') }}
