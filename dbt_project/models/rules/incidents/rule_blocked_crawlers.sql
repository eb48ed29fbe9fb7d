-- Search and AI crawlers that the site's robots.txt once admitted, and now shuts out of the whole site.

{{ config(materialized='ephemeral') }}
{{ needs_rows('robots_files where len(shut_out) > 0') }}

with files as (

    select
        audit_id,
        origin || '/robots.txt' as url,
        list_sort(list_intersect(shut_out, admitted)) as crawlers,
        concat(
            array_to_string(crawlers[:10], ', '), if(len(crawlers) > 10, format(' and {} more', len(crawlers) - 10), '')
        ) as names
    from {{ ref('stg_robots_files') }}

)

select
    audit_id,
    url,
    url as url_key,
    'ROBOTS_BLOCKS_CRAWLER' as code,
    format('{} now shuts {} out of the whole site. It did not before.', url, names) as message,
    unnest(crawlers) as detail,
    names as excerpt,
    names as pattern
from files
