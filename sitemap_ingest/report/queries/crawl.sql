select
    count(*) as page_count,
    count(*) filter (is_listed) as listed_count,
    (select count(*) from links) as link_count,
    (select count(*) from media_coverage) as media_count,
    (select count(*) from media_coverage where in_sitemap) as listed_media_count
from pages
