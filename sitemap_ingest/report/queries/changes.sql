-- How many changes of each kind the last day had.

select histogram(change) as counts
from changes
where is_recent
