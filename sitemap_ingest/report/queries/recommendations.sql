select
    *,
    count(*) over () as total
from recommendations
order by starts_with(recommendation, 'split'), recommendation, subject
limit 30
