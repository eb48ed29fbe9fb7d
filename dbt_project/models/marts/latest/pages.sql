with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

page_checks as (

    select * from {{ ref('int_page_checks') }}

),

contents as (

    select * from {{ ref('stg_contents') }}

),

listed_urls as (

    select * from {{ ref('int_listed_urls') }}

),

robots_matches as (

    select * from {{ ref('stg_robots_matches') }}

),

-- Content has no check when it is carried over from an earlier audit, or was reached by a redirect.
pages as (

    select
        coalesce(page_checks.site_id, contents.site_id) as site_id,
        coalesce(page_checks.audit_id, contents.audit_id) as audit_id,
        coalesce(page_checks.url, contents.url) as url,
        coalesce(page_checks.url_key, contents.url_key) as url_key,
        page_checks.* exclude (site_id, audit_id, url, url_key),
        contents.title,
        contents.content_hash,
        contents.seen_at
    from page_checks
    full join contents on page_checks.audit_id = contents.audit_id and page_checks.url_key = contents.url_key

),

listed_pages as (

    select distinct
        listed_urls.audit_id,
        listed_urls.url_key
    from listed_urls
    semi join pages on listed_urls.audit_id = pages.audit_id and listed_urls.url_key = pages.url_key

),

content_links as (

    select
        audit_id,
        url_key,
        unnest(list_filter(links, lambda l: l.is_in_content)).url_key as target_key
    from contents

),

relations as (

    select
        content_links.audit_id,
        content_links.url_key,
        list_sort(list_distinct(list(contents.url))) as related
    from content_links
    inner join contents on content_links.audit_id = contents.audit_id and content_links.target_key = contents.url_key
    where content_links.target_key <> content_links.url_key
    group by all

)

select
    pages.site_id,
    pages.audit_id,
    pages.url,
    pages.url_key,
    pages.http_status,
    pages.content_type,
    listed_pages.url_key is not null as is_listed,
    {{ indexability('robots_matches.pattern is not null', 'pages') }} as is_indexable,
    pages.title,
    -- Not the scheme, the host and the last part. A folder that is not valid UTF-8 stays encoded.
    list_transform(
        list_filter(split(rtrim(split_part(pages.url_key, '?', 1), '/'), '/')[4:-2], lambda f: f <> ''),
        lambda f: coalesce(try(url_decode(f)), f)
    ) as path,
    pages.content_hash,
    coalesce(relations.related, []) as related,
    pages.checked_at,
    pages.seen_at as last_seen_at
from pages
semi join audits on pages.audit_id = audits.audit_id
left join listed_pages on pages.audit_id = listed_pages.audit_id and pages.url_key = listed_pages.url_key
left join robots_matches on pages.audit_id = robots_matches.audit_id and pages.url_key = robots_matches.url_key
left join relations on pages.audit_id = relations.audit_id and pages.url_key = relations.url_key
