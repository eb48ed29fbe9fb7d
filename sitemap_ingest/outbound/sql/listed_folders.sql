-- The top-level folders in which the site has ever listed a page. NULL stands for pages outside any folder.

select distinct {{ segment_of('url_key', '[]::struct(name varchar, prefix varchar)[]') }} as folder
from url_history
where site_id = $site
