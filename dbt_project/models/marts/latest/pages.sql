with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

known_pages as (

    select known.* from {{ ref('int_known_pages') }} as known
    semi join audits on known.audit_id = audits.audit_id

),

read_pages as (

    select read_pages.* from {{ ref('int_read_pages') }} as read_pages
    semi join audits on read_pages.audit_id = audits.audit_id

),

disallowed as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

contents as (

    select * from read_pages

    {% if has_rows('batch', 'not is_latest') %}
        union all by name

        select
            audits.site_id,
            audits.audit_id,
            stretches.url_key,
            stretches.title,
            stretches.content_hash,
            stretches.related,
            stretches.last_seen_at
        from {{ ref('page_history') }} as stretches
        inner join audits on stretches.site_id = audits.site_id
        anti join read_pages on stretches.site_id = read_pages.site_id and stretches.url_key = read_pages.url_key
        where stretches.last_seen_at is not null and {{ is_remembered_at('stretches', 'audits') }}
    {% endif %}

),

-- A full join, because an unlisted page can have content but no check of its own. That happens when the content was
-- carried over during an outage, or the page was reached through a redirect.
pages as (

    select
        coalesce(known_pages.site_id, contents.site_id) as site_id,
        coalesce(known_pages.audit_id, contents.audit_id) as audit_id,
        coalesce(known_pages.url, contents.url) as url,
        coalesce(known_pages.url_key, contents.url_key) as url_key,
        coalesce(known_pages.is_remembered, contents.is_carried) as is_remembered,
        known_pages.* exclude (site_id, audit_id, url, url_key, is_remembered),
        contents.title,
        contents.content_hash,
        contents.related,
        contents.last_seen_at
    from known_pages
    full join contents on known_pages.audit_id = contents.audit_id and known_pages.url_key = contents.url_key

),

listed_pages as (

    select distinct
        listed.audit_id,
        listed.url_key
    from {{ ref('int_listed_urls') }} as listed
    semi join pages on listed.audit_id = pages.audit_id and listed.url_key = pages.url_key

)

select
    pages.site_id,
    pages.audit_id,
    pages.url,
    pages.url_key,
    pages.http_status,
    pages.content_type,
    listed_pages.url_key is not null as is_listed,
    {{ coarse_state('disallowed.url_key is not null', 'pages') }} in ('indexable', 'canonicalized') as is_indexable,
    pages.title,
    -- The folders of the path: https://a.test/b/c/d gives [b, c].
    list_transform(
        list_filter(split(rtrim(split_part(pages.url_key, '?', 1), '/'), '/')[4:-2], lambda f: f <> ''),
        lambda f: {{ decoded('f') }}
    ) as path,
    pages.content_hash,
    coalesce(pages.related, []) as related,
    pages.checked_at,
    pages.last_seen_at,
    pages.is_remembered,
    {{ coarse_state('disallowed.url_key is not null', 'pages') }} as state,
    {{ page_state('disallowed.url_key is not null', 'pages') }} as page_state,
    versions.head_title,
    nullif(versions.description, '') as description,
    places.depth,
    pages.response_ms,
    coalesce(places.inlink_count, 0) as inlink_count
from pages
left join {{ ref('int_current_versions') }} as versions
    on pages.audit_id = versions.audit_id and pages.url_key = versions.url_key
left join {{ ref('int_link_places') }} as places
    on pages.audit_id = places.audit_id and {{ text_hash('pages.url_key') }} = places.url_hash
left join listed_pages on pages.audit_id = listed_pages.audit_id and pages.url_key = listed_pages.url_key
left join disallowed on pages.audit_id = disallowed.audit_id and pages.url_key = disallowed.url_key
