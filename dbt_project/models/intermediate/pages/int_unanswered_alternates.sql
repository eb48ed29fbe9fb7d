-- The pages whose alternates lack a self link (NULL `link_number`), and the alternates that do not link back, for
-- `int_page_alternate_gaps`. What a page's entry also says is left to the rules on sitemaps.
--
-- A link to an address that redirects to a page, or names it as canonical, counts as a link to that page, since it is
-- reported as a broken alternate. There can be millions of links, so they are joined as hashes.

{{ config(materialized='table') }}

with checked_entries as not materialized (

    select listed.* from {{ ref('int_listed_urls') }} as listed
    semi join {{ ref('int_page_checks') }} as checks
        on listed.audit_id = checks.audit_id and listed.url_key = checks.url_key

),

entries as not materialized (

    select
        hash(audit_id, {{ text_hash('url_key') }}) as page_hash,
        list_transform(
            list_filter(alternates, lambda a: a.href <> '' and a.media_raw is null),
            lambda a: coalesce(a.href_key, {{ resolved('url_key', 'a.href') }})
        ) as target_keys,
        list_transform(target_keys, lambda k: hash(audit_id, {{ text_hash('k') }})) as target_hashes
    from checked_entries

),

entry_links as materialized (

    select
        page_hash,
        unnest(target_hashes) as target_hash
    from entries

),

listings as (

    select distinct page_hash from entries

),

pages as materialized (

    select
        hash(checks.audit_id, {{ text_hash('checks.url_key') }}) as page_hash,
        hash(checks.audit_id, {{ text_hash('coalesce(checks.final_canonical.url_key, checks.final_key)') }})
            as meant_hash,
        checks.is_cut,
        listings.page_hash is not null and checks.is_ok and checks.state in ('fine', 'unknown') as is_judged,
        case
            when checks.is_outage or checks.state = 'unknown' then null
            when checks.state <> 'fine' then false
            -- Its entry may be in a sitemap that could not be read.
            when listings.page_hash is not null or audits.is_complete then true
        end as owes_return
    from {{ ref('int_page_checks') }} as checks
    inner join {{ ref('stg_audits') }} as audits on checks.audit_id = audits.audit_id
    left join listings on hash(checks.audit_id, {{ text_hash('checks.url_key') }}) = listings.page_hash

),

answers as (

    select
        audit_id,
        alternates,
        hash(audit_id, {{ text_hash('url_key') }}) as page_hash
    from {{ ref('stg_pages') }}
    where final_key = url_key and len(alternates) > 0

),

named as (

    select
        audit_id,
        page_hash,
        unnest(alternates) as alternate,
        generate_subscripts(alternates, 1)::integer as link_number
    from answers

),

hashed as materialized (

    select
        page_hash,
        link_number,
        hash(audit_id, {{ text_hash('alternate.url_key') }}) as target_hash,
        {{ hreflang_token('alternate.hreflang') }} = 'x-default' as is_default
    from named
    where alternate.url_key is not null

),

links as materialized (

    select
        hashed.*,
        targets.meant_hash,
        targets.owes_return
    from hashed
    left join pages as targets on hashed.target_hash = targets.page_hash

),

all_links as (

    select
        page_hash,
        unnest(list_distinct([target_hash, meant_hash])) as target_hash
    from links
    union all
    select * from entry_links

),

gaps as (

    select
        links.page_hash,
        null::integer as link_number,
        true as is_known
    from links
    semi join pages on links.page_hash = pages.page_hash and pages.is_judged and not pages.is_cut
    anti join entry_links on links.page_hash = entry_links.page_hash
    group by links.page_hash
    having bool_or(links.page_hash in (links.target_hash, links.meant_hash)) is not true

    union all

    -- An x-default is often one page for the whole site, which only offers the languages.
    select
        links.page_hash,
        links.link_number,
        links.owes_return is not null as is_known
    from links
    semi join pages on links.page_hash = pages.page_hash and pages.is_judged
    anti join all_links as back on links.target_hash = back.page_hash and links.page_hash = back.target_hash
    anti join entry_links on links.page_hash = entry_links.page_hash and links.target_hash = entry_links.target_hash
    where links.owes_return is not false and not links.is_default

)

select * from gaps
