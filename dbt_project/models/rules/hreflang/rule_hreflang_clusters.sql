-- Language alternates that omit their own page, are not returned, or give one page several languages.

with entries as not materialized (

    select * from {{ ref('int_listed_urls') }}

),

unnested as (

    select
        audit_id,
        sitemap_id,
        loc,
        url_key,
        unnest(alternates) as link
    from entries
    where alternates is not null

),

-- A relative address has no key, and is compared as written.
links as materialized (

    select
        audit_id,
        sitemap_id,
        loc,
        url_key,
        link.href,
        link.href_key,
        link.line,
        if({{ hreflang_token('link.hreflang') }} in ('', 'x-default'), null, lower({{ trimmed('link.hreflang') }}))
            as language,
        hash(audit_id, sitemap_id) as file_hash,
        hash(audit_id, coalesce(url_key, loc)) as page_hash,
        hash(audit_id, coalesce(link.href_key, link.href)) as target_hash
    from unnested
    where link.href <> ''

),

selfless as (

    select links.* from links
    anti join links as own
        on links.file_hash = own.file_hash and links.page_hash = own.page_hash and own.page_hash = own.target_hash

),

unreturned as (

    select links.* from links
    anti join links as back
        on
            links.file_hash = back.file_hash
            and links.page_hash = back.target_hash
            and links.target_hash = back.page_hash

),

listings as not materialized (

    select
        hash(audit_id, sitemap_id) as file_hash,
        hash(audit_id, coalesce(url_key, loc)) as page_hash
    from entries

),

unreturned_in_file as (

    select unreturned.* from unreturned
    semi join listings on unreturned.file_hash = listings.file_hash and unreturned.target_hash = listings.page_hash

),

unreturned_in_site as (

    select unreturned.* from unreturned
    anti join links as back on unreturned.page_hash = back.target_hash and unreturned.target_hash = back.page_hash
    anti join unreturned_in_file as near
        on unreturned.file_hash = near.file_hash and unreturned.target_hash = near.target_hash
    semi join listings on unreturned.target_hash = listings.page_hash

),

disputed as (

    select
        file_hash,
        target_hash
    from links
    where language is not null
    group by all
    having min(hash(language)) <> max(hash(language))

),

faulty_links as (

    select
        *,
        'HREFLANG_MISSING_SELF_REFERENCE' as code,
        null as detail
    from selfless
    union all
    select
        *,
        'HREFLANG_NON_RECIPROCAL' as code,
        coalesce(href_key, href) as detail
    from unreturned_in_file
    union all
    select
        *,
        'HREFLANG_NON_RECIPROCAL_ACROSS_FILES' as code,
        coalesce(href_key, href) as detail
    from unreturned_in_site

)

select
    audit_id,
    sitemap_id,
    loc as url,
    url_key,
    code,
    if(
        detail is null,
        'The alternates of ' || loc || ' do not include the page itself.',
        loc || ' names ' || href || ' as an alternate, and is not named in return.'
    ) as message,
    if(detail is null, loc, href) as excerpt,
    line,
    detail
from faulty_links
qualify row_number() over (partition by file_hash, page_hash, code, detail order by line, href) = 1

union all by name
select
    audit_id,
    sitemap_id,
    min(href) as url,
    min(href_key) as url_key,
    'HREFLANG_INCONSISTENT_LANGUAGE' as code,
    format('{} is given the languages {}.', min(href), string_agg(distinct language, ', ' order by language))
        as message,
    min(href) as excerpt,
    min(line) as line
from links
semi join disputed on links.file_hash = disputed.file_hash and links.target_hash = disputed.target_hash
group by audit_id, sitemap_id, links.target_hash
