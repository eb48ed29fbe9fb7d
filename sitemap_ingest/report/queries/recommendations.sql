-- Each kind of advice, with the first subjects that it is for.

select
    recommendation,
    min(source_url) as source_url,
    min(provenance) as provenance,
    count(*) as count,
    arg_min({ 'subject': subject, 'message': message }, subject, 500) as examples
from recommendations
group by recommendation
order by recommendation
