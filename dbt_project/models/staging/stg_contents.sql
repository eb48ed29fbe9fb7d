select * from {{ source('sitemap_audit', 'contents') }}
