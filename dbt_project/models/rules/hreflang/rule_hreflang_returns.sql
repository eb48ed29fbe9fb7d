-- Missing return links: page A names page B as an alternate, B is listed too, and B's entry does not name A. There is
-- one result for A, however many such alternates it has. If B was fetched, a link in its head or headers counts too.

{{ config(materialized='ephemeral') }}
{{ needs_rows('urls where alternates is not null') }}

with links as not materialized (

    select * from {{ ref('int_alternate_links') }}

),

listings as not materialized (

    select
        hash(audit_id, sitemap_id) as file_hash,
        hash(audit_id, {{ text_hash('coalesce(url_key, loc)') }}) as page_hash
    from {{ ref('int_listed_urls') }}

),

-- A link to an unlisted page needs no return link, and is none.
listed_links as not materialized (

    select
        links.file_hash,
        links.position,
        links.link_number,
        links.page_hash,
        links.target_hash
    from links
    semi join listings on links.target_hash = listings.page_hash

),

{% if has_rows('pages', 'len(alternates) > 0') %}
    page_links as (

        select
            audit_id,
            url_key,
            unnest(alternates).url_key as named_key
        from {{ ref('stg_pages') }}
        where final_key = url_key

    ),
{% endif %}

unreturned as (

    select listed_links.* from listed_links
    anti join listed_links as back
        on
            listed_links.file_hash = back.file_hash
            and listed_links.page_hash = back.target_hash
            and listed_links.target_hash = back.page_hash
    {% if has_rows('pages', 'len(alternates) > 0') %}
        anti join page_links
            on
                listed_links.target_hash = hash(page_links.audit_id, {{ text_hash('page_links.url_key') }})
                and listed_links.page_hash = hash(page_links.audit_id, {{ text_hash('page_links.named_key') }})
    {% endif %}

),

faulty_links as (

    select
        unreturned.*,
        'HREFLANG_NON_RECIPROCAL' as code
    from unreturned
    semi join listings on unreturned.file_hash = listings.file_hash and unreturned.target_hash = listings.page_hash

    union all

    select
        unreturned.*,
        'HREFLANG_NON_RECIPROCAL_ACROSS_FILES' as code
    from unreturned
    anti join listings on unreturned.file_hash = listings.file_hash and unreturned.target_hash = listings.page_hash
    anti join listed_links as back
        on unreturned.page_hash = back.target_hash and unreturned.target_hash = back.page_hash

),

entries as (

    {{ first_faulty_links('faulty_links', 'links', ref('int_listed_urls')) }}

)

-- `int_findings` keeps one result for a page that a file lists twice.
select
    audit_id,
    sitemap_id,
    url,
    url_key,
    code,
    url || ' names ' || href || ' as an alternate, and is not named in return.'
    || {{ one_of('link_count', 'alternates') }} as message,
    href as excerpt,
    link_count as item_count,
    line
from entries
