select * from {{ source('sitemap_audit', 'problems') }}
