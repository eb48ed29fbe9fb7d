-- The page checks that rules use: `int_page_states` without the pages that the sitemaps no longer list.

select * from {{ ref('int_page_states') }}
where selection <> 'departed'
