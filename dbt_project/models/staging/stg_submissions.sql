select * from {{ source('sitemap_audit', 'submissions') }}
