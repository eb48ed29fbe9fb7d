select
    *,
    count(*) over () as total
from segment_health
order by url_count desc, segment
limit 200
