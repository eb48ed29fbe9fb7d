-- An address is matched once for every file that lists it.

{{ config(materialized='table') }}

select distinct * from {{ source('sitemap_audit', 'robots_matches') }}
