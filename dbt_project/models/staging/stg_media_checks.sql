-- What the listed images and video thumbnails answered, as far as they were checked.

select * from {{ source('sitemap_audit', 'media_checks') }}
