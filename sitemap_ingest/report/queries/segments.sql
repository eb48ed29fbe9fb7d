select
    *,
    count(*) over () as total
from segment_health
order by segment = '(other)', url_count desc, segment
limit 1000
