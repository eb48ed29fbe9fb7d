-- The other pages that link to the URL. Those that do so in their main content come first.

select from_url as url, bool_or(is_in_content) as is_in_content
from links
where
    site_id = getvariable('site_id') and list_contains(getvariable('spellings'), to_url)
    and not list_contains(getvariable('spellings'), from_url)
group by from_url
order by is_in_content desc, from_url
