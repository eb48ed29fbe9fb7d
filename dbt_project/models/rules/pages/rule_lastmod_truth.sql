-- Listed pages whose lastmod and main text did not change together between two checks.

with listed as (

    select * from {{ ref('int_listed_pages') }}

),

pages as (

    select
        *,
        content_hash <> previous_content_hash as has_new_text,
        lastmod <> previous_lastmod as has_new_lastmod
    from {{ ref('stg_pages') }}

)

select
    listed.audit_id,
    listed.sitemap_id,
    listed.url,
    listed.url_key,
    if(pages.has_new_text, 'LASTMOD_STALE', 'LASTMOD_INFLATED') as code,
    if(
        pages.has_new_text,
        'The text of ' || listed.url || ' changed since the last check, and its lastmod did not.',
        'The lastmod of ' || listed.url || ' moved since the last check, and its text did not change.'
    ) as message,
    listed.lastmod_raw as excerpt
from pages
inner join listed on pages.audit_id = listed.audit_id and pages.url_key = listed.url_key
where
    pages.has_new_text <> pages.has_new_lastmod
    and listed.lastmod_raw is not null
    -- A date without a time cannot show a second change on its day.
    and not (
        pages.has_new_text and strlen(listed.lastmod_raw) <= 10
        and pages.previous_checked_at between pages.lastmod and pages.lastmod + interval 24 hour
    )
