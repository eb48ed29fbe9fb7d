-- Unlisted URLs that a crawl found to end in a 404, a 410 or a 5xx. `rule_pages` reports the listed ones.

{{ config(materialized='ephemeral') }}

with pages as (

    select * from {{ ref('int_crawled_pages') }}

),

crawls as (

    select * from {{ ref('stg_coverage') }}
    where follows_links

)

select pages.* from pages
semi join crawls on pages.audit_id = crawls.audit_id
anti join pages as ends on pages.audit_id = ends.audit_id and pages.final_key = ends.url_key and ends.is_listed
where
    not pages.is_listed
    and pages.error_class = 'http_status'
    and (pages.final_status in (404, 410) or pages.final_status >= 500)
    -- Cloudflare replaces e-mail links with this URL, which works only through its script.
    and not contains(pages.url_key, '/cdn-cgi/l/email-protection')
