-- Statistics of the valid lastmods in each file that lists pages, for files that have at least two.

{{ config(materialized='ephemeral') }}

with listed as (

    select * from {{ ref('int_listed_urls') }}

),

sources as (

    select * from {{ ref('stg_sources') }}

),

audits as (

    select * from {{ ref('stg_audits') }}

),

instants as (

    select
        audit_id,
        sitemap_id,
        lastmod,
        count(*) as url_count
    from listed
    where {{ has_valid_lastmod() }}
    group by all

)

select
    instants.audit_id,
    instants.sitemap_id,
    coalesce(audits.identical_lastmod_ratio, 1) as min_share,
    sum(instants.url_count)::bigint as dated_count,
    max(instants.url_count) as commonest_count,
    strftime(
        make_timestamp(epoch_us(arg_max(instants.lastmod, (instants.url_count, instants.lastmod)))),
        '%Y-%m-%dT%H:%M:%SZ'
    ) as commonest,
    (epoch_us(max(instants.lastmod)) - epoch_us(min(instants.lastmod))) / 1e6 as span_seconds,
    -- Compare with `downloaded_at`, not `fetched_at`: after a 304, the dates are still those of the last full download.
    (sum(instants.url_count) filter (
        abs(epoch_us(instants.lastmod) - epoch_us(sources.downloaded_at)) / 1e6
        <= {{ var('generated_lastmod_seconds') }}
    ))::bigint as fresh_count
from instants
inner join sources on instants.audit_id = sources.audit_id and instants.sitemap_id = sources.sitemap_id
inner join audits on instants.audit_id = audits.audit_id
-- MediaWiki's generator, known by its file names, never writes the time of its own run. Its dates are close together
-- in a new wiki, and after an edit to a template that many pages show.
where regexp_matches(sources.served_key, '/sitemap-[^/]*-NS_\d+-\d+\.xml(\.gz)?$') is not true
group by all
having dated_count >= 2
