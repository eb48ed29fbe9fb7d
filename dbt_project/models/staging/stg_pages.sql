select * from {{ source('sitemap_audit', 'pages') }}
