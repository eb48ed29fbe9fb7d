-- The preconditions ("needs") that each audit met, such as "an XML sitemap was read". The seed `check_needs` lists
-- them, and each finding code names one. A check without findings counts as passed only if its need was met.

with audits as (

    select * from {{ ref('stg_audits') }}

),

sources as (

    select
        *,
        state = 'read' and kind <> 'rss1.0' as is_judged,
        is_judged and kind <> 'index' as is_list
    from {{ ref('stg_sources') }}

),

listed_pages as (

    select * from {{ ref('int_listed_checks') }}
    where not is_blanket

),

origins as (

    select * from {{ ref('int_robots_origins') }}

),

evidence as (

    select
        audit_id,
        unnest([
            if(bool_or(state <> 'pending'), 'source', null),
            if(bool_or(fetched_at is not null), 'fetch', null),
            if(bool_or(format is not null), 'document', null),
            if(bool_or(gzip or error_class = 'malformed_gzip'), 'gzip', null),
            if(bool_or(state = 'container' or format = 'tar'), 'archive', null),
            if(bool_or(profile_id is not null), 'schema', null),
            if(bool_or(is_judged), 'sitemap', null),
            if(bool_or(is_judged and served_key is not null), 'served_sitemap', null),
            if(bool_or(is_judged and kind <> 'text'), 'xml', null),
            if(bool_or(is_judged and kind = 'text'), 'text', null),
            if(bool_or(is_judged and kind = 'urlset'), 'urlset', null),
            if(bool_or(is_judged and kind = 'urlset'), 'hreflang', null),
            if(bool_or(is_judged and kind = 'index'), 'index', null),
            if(bool_or(is_judged and kind = 'index' and served_key is not null), 'served_index', null),
            if(bool_or(provenance = 'child-of-index' and format is not null), 'child', null),
            if(bool_or(is_list), 'url_list', null),
            if(bool_or(is_list and kind <> 'text'), 'xml_list', null),
            if(bool_or(is_list and served_key is not null), 'served_list', null),
            if(count_if(is_list) > 1, 'several_lists', null)
        ]) as need
    from sources
    group by audit_id

    union all
    select
        audit_id,
        unnest([
            if(searched, 'search', null),
            if(searched and (is_complete or audit_id in (select audit_id from sources)), 'conclusive_search', null),
            if(is_complete and (searched or is_folder) and distinct_url_count > 0, 'whole_site', null),
            if(shows_removals and earlier_url_count is not null, 'earlier_count', null)
        ]) as need
    from audits

    union all
    select
        audit_id,
        unnest([
            'page',
            if(bool_or(final_status is not null and not is_withheld), 'page_answer', null),
            if(bool_or(final_status is not null and not is_withheld), 'cookie_answer', null),
            if(bool_or(error_class is null), 'page_body', null),
            if(bool_or(error_class is null), 'hreflang', null),
            if(bool_or(error_class is null), 'indexability', null),
            if(bool_or(is_html and not is_cut), 'whole_page', null),
            if(bool_or(is_html and not is_cut and final_key = url_key), 'content', null),
            if(
                count(content_hash = previous_content_hash) filter ((lastmod = previous_lastmod) is not null) > 0,
                'earlier_page', null
            )
        ]) as need
    from listed_pages
    group by audit_id

    union all
    select
        checks.audit_id,
        unnest([
            if(bool_or(checks.is_ok and checks.is_html and not checks.is_cut), 'html_page', null),
            if(
                bool_or(checks.is_html and checks.blocked_resources is not null and audits.checks_robots),
                'page_robots', null
            ),
            if(bool_or(checks.is_ok and checks.is_html and not audits.is_first), 'compared_page', null),
            if(bool_or(
                not checks.is_outage and len(list_filter(audits.key_pages, lambda k: k.url_key = checks.url_key)) > 0
            ), 'key_page', null)
        ]) as need
    from {{ ref('int_page_checks') }} as checks
    inner join audits on checks.audit_id = audits.audit_id
    group by checks.audit_id

    union all
    select
        audit_id,
        unnest(['coverage', if(proves_unlisted, 'links', null), if(proves_orphans, 'crawl', null)]) as need
    from {{ ref('int_crawls') }}
    where has_pages

    union all
    select
        audit_id,
        'followed_links' as need
    from {{ ref('stg_coverage') }}
    where follows_links and attempted > 0

    {% if has_rows('media_checks') %}
        union all

        select
            audit_id,
            'media' as need
        from {{ ref('stg_media_checks') }}
        where is_file and audit_id not in (select outages.audit_id from {{ ref('int_outages') }} as outages)
    {% endif %}

    union all
    select
        origins.audit_id,
        unnest([
            if(origins.is_site and origins.is_read, 'site_robots', null),
            if(origins.is_answered, 'robots_answer', null),
            if(
                audits.is_built_site and origins.is_read and starts_with(audits.base_url, origins.origin || '/'),
                'built_robots', null
            ),
            if(origins.is_definite and origins.previous_rules is not null, 'earlier_robots', null),
            if(audits.checks_robots and audits.distinct_url_count > 0, 'robots', null),
            if(audits.checks_robots and audits.distinct_url_count > 0 and origins.is_decided, 'robots_verdict', null),
            if(audits.checks_robots and audits.distinct_url_count > 0 and origins.is_decided, 'indexability', null)
        ]) as need
    from origins
    inner join audits on origins.audit_id = audits.audit_id

    union all
    select
        sources.audit_id,
        'sitemap_robots' as need
    from sources
    inner join audits on sources.audit_id = audits.audit_id
    inner join origins
        on
            sources.audit_id = origins.audit_id
            and starts_with(
                coalesce(sources.requested_key, if(audits.is_built_site, sources.served_key, null)),
                origins.origin || '/'
            )
    where audits.checks_robots and sources.depth = 0 and origins.is_decided

    {% if has_rows('log_hours') or has_rows('console_reports') %}
        union all
        select * from {{ ref('int_engine_needs') }}
    {% endif %}

)

select distinct
    audit_id,
    need
from evidence
where need is not null
