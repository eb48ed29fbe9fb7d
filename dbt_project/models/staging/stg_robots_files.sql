select * from {{ source('sitemap_audit', 'robots_files') }}
