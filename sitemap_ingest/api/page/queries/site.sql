-- The site that knows the URL, with what its latest audit and Search Console say of it.

with mentions as (
    select site_id, true as was_listed from url_history where url_key = getvariable('url_key')
    union all select site_id, false from pages where url_key = getvariable('url_key')
    union all select site_id, false from page_changes where url_key = getvariable('url_key')
    union all select site_id, false from finding_history where url_key = getvariable('url_key')
    union all select site_id, false from links where list_contains(getvariable('spellings'), to_url)
    union all select site_id, false from crawler_hits where url = getvariable('url_key')
    union all select site_id, false from url_funnel where url = getvariable('url_key')
),

latest_audits as (
    from audits qualify row_number() over (partition by site_id order by started_at desc) = 1
)

select
    site_id,
    getvariable('url_key') as url_key,
    latest_audits.started_at as audited_at,
    latest_audits.is_complete,
    site_id in (select site_id from links) as has_links,
    site_id in (select site_id from crawler_hits) as has_logs,
    page.page_state,
    page.checked_at,
    funnel.clicks,
    funnel.impressions,
    funnel.is_indexed,
    funnel.index_state
from mentions
left join latest_audits using (site_id)
left join (from pages where url_key = getvariable('url_key')) as page using (site_id)
left join (from url_funnel where url = getvariable('url_key')) as funnel using (site_id)
order by site_id is not distinct from getvariable('site_id') desc, was_listed desc, audited_at desc, site_id
limit 1
