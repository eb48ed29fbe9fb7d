-- The URLs of the stand-in for causes.

select distinct
    site_id,
    code as cause_id,
    coalesce(url, subject_ref) as url
from findings
qualify (is_ignored is true) = min(is_ignored is true) over (partition by site_id, code)
