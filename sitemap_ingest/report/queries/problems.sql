select
    subject_ref,
    message,
    count(*) over () as total
from problems
order by severity desc, subject_ref, message
limit 1000
