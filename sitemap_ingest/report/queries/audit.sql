-- The audit in one row. An audit that was assembled by hand may have any of these tables and no other.

select
    coalesce(
        (select min(url) from sites),
        (select arg_min(requested_url, coalesce(ordinal, 0)) from sources),
        (select arg_min(sitemap_url, coalesce(ordinal, 0)) from tree),
        (select min(source_sitemap) from urls)
    ) as source,
    (select max(started_at) from audits) as started_at,
    coalesce(
        (select arg_max(is_complete, started_at) from audits),
        (select count(error_class) = 0 from sources)
    ) as is_complete,
    (select count(*) from sources where error_class is null) as read_file_count,
    (select count(*) from sources where error_class is not null) as unread_file_count,
    (select count(*) from sitemaps where type = 'index') as index_count,
    (select any_value(caps_hit) from coverage) as caps_hit,
    (select max(since) from last_days) as since,
    (select count(*) from finding_history where state = 'not_rechecked' and not is_ignored) as not_rechecked_count,
    (
        select {
            'fatal': count(*) filter (severity = 'fatal'),
            'error': count(*) filter (severity = 'error'),
            'warning': count(*) filter (severity = 'warning')
        }
        from causes
        where not is_ignored
    ) as cause_counts,
    -- An audit that streamed its rows has counted them, and kept none.
    coalesce((select arg_max(url_count, started_at) from audits), (select count(*) from urls)) as entry_count,
    coalesce((select arg_max(distinct_url_count, started_at) from audits), count(*)) as listed_count,
    count(*) as url_count,
    count(*) filter (is_checked) as checked_count,
    count(*) filter (state = 'indexable') as indexable_count
from listed
where is_url
