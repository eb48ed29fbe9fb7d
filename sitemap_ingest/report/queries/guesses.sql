-- The usual paths that were tried and held no sitemap.

select
    sitemap_url as url,
    reason
from tree
where sitemap_id is null and provenance = 'guessed-path' and status = 'rejected'
order by ordinal
limit 100
