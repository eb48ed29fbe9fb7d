select * from {{ source('sitemap_audit', 'sources') }}
