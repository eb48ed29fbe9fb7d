-- The URL's findings, the open ones first. A finding at the end of its redirects has another `url`, but its key.

select code, severity, message, state, resolution, is_ignored, first_seen_at, last_seen_at, resolved_at
from finding_history
where site_id = getvariable('site_id') and getvariable('url_key') in (url_key, url)
order by resolved_at desc nulls first, first_seen_at desc, code
