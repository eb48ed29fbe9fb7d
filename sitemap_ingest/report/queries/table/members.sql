-- The causes for which each chosen address counts. An echo alone does not make it count.

select distinct
    chosen.place,
    cause_urls.cause_id
from cause_urls
left join aliases using (url)
inner join chosen on coalesce(aliases.id, hash(cause_urls.url)) = chosen.id
order by all
