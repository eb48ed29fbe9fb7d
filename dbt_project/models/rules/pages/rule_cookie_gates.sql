-- Listed pages and sitemaps that answer only a client that returns a cookie. The collector asks a second time, without
-- cookies, whenever it has returned one. That must end in a loop, a refusal or at another path.

{{ config(materialized='ephemeral') }}
{{ needs_rows('pages where cookieless is not null', 'sources where cookieless is not null') }}

with listed as (

    select * from {{ ref('int_listed_pages') }}

),

-- If a page redirects to another listed page, the finding is that page's.
pages as (

    select pages.* from {{ ref('stg_pages') }} as pages
    anti join listed
        on pages.audit_id = listed.audit_id and nullif(pages.final_key, pages.url_key) = listed.url_key
    where pages.cookieless is not null

),

answers as (

    select
        pages.audit_id,
        listed.sitemap_id,
        listed.url,
        pages.url_key,
        pages.final_url,
        pages.cookieless,
        'page' as recheck
    from pages
    inner join listed on pages.audit_id = listed.audit_id and pages.url_key = listed.url_key

    union all by name

    select
        audit_id,
        sitemap_id,
        final_url,
        cookieless,
        'file' as recheck,
        'sitemap' as pattern
    from {{ ref('stg_sources') }}
    where cookieless is not null and state in ('read', 'container')

),

judged as (

    select
        *,
        case
            when cookieless.error_class = 'too_many_redirects' then 'it redirects without end'
            when {{ is_refused_without_cookies() }} then 'it answers ' || cookieless.status
            -- A site that lets such a client in may note that in the query, as in ?error=cookies_not_supported.
            when
                cookieless.error_class is null
                and regexp_replace(cookieless.final_url, '[?;].*', '') <> regexp_replace(final_url, '[?;].*', '')
                then 'it redirects to ' || split_part(cookieless.final_url, '?', 1)
        end as outcome
    from answers

)

select
    audit_id,
    sitemap_id,
    url,
    url_key,
    'REDIRECT_NEEDS_COOKIE' as code,
    format('{} answers only a client that returns a cookie. Without one, {}.', final_url, outcome) as message,
    outcome as excerpt,
    pattern,
    recheck
from judged
where outcome is not null
