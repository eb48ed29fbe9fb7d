select * from {{ source('sitemap_audit', 'tree') }}
