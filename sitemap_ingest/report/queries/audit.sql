-- Each site's status and totals. An `Audit` that a caller assembled may lack any table, so most values have a fallback.

with files as (

    select
        site_id,
        arg_min(requested_url, coalesce(ordinal, 0)) as first_url,
        count(*) filter (error_class is null) as read_count,
        count(error_class) as unread_count
    from sources
    group by site_id

),

roots as (

    select
        site_id,
        arg_min(sitemap_url, coalesce(ordinal, 0)) as first_url
    from tree
    group by site_id

),

indexes as (

    select
        site_id,
        count(*) as index_count
    from sitemaps
    where type = 'index'
    group by site_id

),

url_totals as (

    select
        site_id,
        count(*) as url_count,
        count(*) filter (is_checked) as checked_count,
        count(*) filter (state = 'indexable') as indexable_count
    from listed
    where is_url
    group by site_id

),

losses as (
    select
        site_id,
        sum(url_count)::bigint as url_count
    from causes
    where list_contains(getvariable('loss_codes'), code) and severity <> 'info' and not is_ignored
    group by site_id
),

not_rechecked as (

    select
        site_id,
        count(*) as finding_count
    from finding_history
    where state = 'not_rechecked' and not is_ignored
    group by site_id

)

select
    site_id,
    coalesce(sites.url, files.first_url, roots.first_url, entry_totals.first_url) as source,
    latest_audits.started_at,
    latest_audits.is_complete,
    coalesce(files.read_count, 0) as read_file_count,
    coalesce(files.unread_count, 0) as unread_file_count,
    coalesce(indexes.index_count, 0) as index_count,
    coverage.caps_hit,
    coverage.rotation_advice,
    last_days.since,
    coalesce(not_rechecked.finding_count, 0) as not_rechecked_count,
    site_status.* exclude (site_id),
    -- An audit that streamed its rows to `on_urls` has these counts, but no rows in `urls`.
    coalesce(latest_audits.url_count, entry_totals.entry_count, 0) as entry_count,
    coalesce(latest_audits.distinct_url_count, url_totals.url_count, 0) as listed_count,
    coalesce(url_totals.url_count, 0) as url_count,
    coalesce(url_totals.checked_count, 0) as checked_count,
    coalesce(losses.url_count, 0) as lost_count,
    coalesce(url_totals.indexable_count, 0) as indexable_count
from batch
left join sites using (site_id)
left join latest_audits using (site_id)
left join files using (site_id)
left join roots using (site_id)
left join indexes using (site_id)
left join entry_totals using (site_id)
left join url_totals using (site_id)
left join coverage using (site_id)
left join last_days using (site_id)
left join losses using (site_id)
left join not_rechecked using (site_id)
left join site_status using (site_id)
