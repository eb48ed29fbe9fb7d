-- The sitemap files that were found or expected, with counts over their page entries.

{{ config(materialized='table') }}

with sources as (

    select * from {{ ref('stg_sources') }}
    where state in ('read', 'failed', 'pending')

),

totals as (

    select
        audit_id,
        sitemap_id,
        count(*) as listed_count,
        count(lastmod_raw) as lastmod_count,
        count(changefreq) as changefreq_count,
        count(priority_raw) as priority_count,
        max(lastmod) as newest_lastmod
    from {{ ref('int_listed_urls') }}
    group by all

)

select
    sources.* exclude (status),
    sources.status as http_status,
    -- A file that could not be read is named by the URL that was requested, even if that URL redirected.
    if(sources.state = 'read', sources.final_url, sources.requested_url) as url,
    sources.state = 'read' as is_read,
    -- The links of an RSS 1.0 feed are read, but the protocol's limits are not checked on it.
    is_read and sources.kind <> 'rss1.0' as is_sitemap,
    sources.was_read_before and not (is_read and sources.is_whole) as is_missed,
    -- Whether the row shows that the site has a sitemap. A guessed path that served one in an earlier audit and fails
    -- now still has a row here, but does not show that.
    coalesce(
        sources.provenance <> 'guessed-path' or is_read or sources.error_class = 'too_large' or sources.holds_sitemap,
        false
    ) as is_known,
    -- The published `type` and `status`.
    case when sources.kind = 'index' then 'index' when sources.kind is not null then 'urlset' end as file_type,
    if(is_read, 'generated', sources.state) as file_status,
    coalesce(totals.listed_count, 0) as listed_count,
    coalesce(totals.lastmod_count, 0) as lastmod_count,
    coalesce(totals.changefreq_count, 0) as changefreq_count,
    coalesce(totals.priority_count, 0) as priority_count,
    totals.newest_lastmod
from sources
left join totals on sources.audit_id = totals.audit_id and sources.sitemap_id = totals.sitemap_id
