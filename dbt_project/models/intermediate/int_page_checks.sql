-- The answers that rules judge: all but those of pages that have left the sitemaps.

{{ config(materialized='table') }}

select * from {{ ref('int_page_answers') }}
where selection <> 'departed'
