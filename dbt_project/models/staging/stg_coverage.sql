select * from {{ source('sitemap_audit', 'coverage') }}
