-- Files that could not be fetched or opened, that are not sitemaps, or that came with a status such as 203 or 206.

{{ config(materialized='ephemeral') }}
{{ needs_rows("sources where error_class is not null or state = 'skipped' or status not in (200, 304)") }}

with sources as (

    select * from {{ ref('stg_sources') }}

),

coded as (

    select
        *,
        case
            when state = 'skipped' then 'DECOMPRESS_NOT_SITEMAP'
            when state = 'pending' then if(depth = 0 and error_class = 'offline', 'FETCH_FAILED', null)
            when state = 'read' and status not in (200, 304) then 'FETCH_FAILED'
            when error_class = 'timeout' then 'FETCH_TIMEOUT'
            when error_class = 'too_large' then 'FETCH_BODY_CEILING_EXCEEDED'
            when error_class = 'malformed_gzip' then 'UNSUPPORTED_MALFORMED_GZIP'
            when error_class = 'malformed_archive' then 'UNSUPPORTED_MALFORMED_ARCHIVE'
            when error_class = 'too_many_files' then 'DECOMPRESS_TOO_MANY_FILES'
            when error_class <> 'not_sitemap' then 'FETCH_FAILED'
            when error_class is null then null
            when format = 'html' then 'UNSUPPORTED_HTML_MASQUERADE'
            when root = 'feed' and provenance = 'child-of-index' then 'UNSUPPORTED_FEED'
            else 'UNSUPPORTED_ROOT'
        end as code
    from sources

)

select
    audit_id,
    sitemap_id,
    if(code = 'UNSUPPORTED_FEED', requested_url, null) as url,
    code,
    coalesce(error, format('{} answered {}, not 200. It may be altered or incomplete.', final_url, status)) as message,
    if(status >= 400 or state = 'read', 'HTTP ' || status, root) as excerpt,
    if(holds_sitemap, 'wrong status', null) as pattern,
    if(holds_sitemap, 'Correct the status to 200 in the code or the server rule that serves this sitemap.', null)
        as remediation_hint,
    if(state = 'read', 'warning', null) as severity
from coded
where code is not null
