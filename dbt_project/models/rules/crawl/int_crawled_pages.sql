-- Each fetched page, with what the crawl rules need: whether it duplicates another page, whether it is indexable, and a
-- page that links to it.

{{ config(materialized='ephemeral') }}

with checks as (

    select * from {{ ref('int_page_checks') }}

),

contents as not materialized (

    select * from {{ ref('int_page_contents') }}
    where not is_carried

),

listed as (

    select * from {{ ref('int_listed_pages') }}

),

disallowed as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

spellings as (

    select
        audit_id,
        url_key,
        content_hash,
        regexp_replace(url_key, '^https?://(www\.)?|(/|/index\.\w+|\.html?)?(\?.*)?$', '', 'g') as stem
    from contents

),

originals as (

    select spellings.* from spellings
    semi join listed on spellings.audit_id = listed.audit_id and spellings.url_key = listed.url_key
    where not contains(spellings.url_key, '?')

),

-- A page is a copy of its canonical. An unlisted page without a canonical is a copy of a listed page if both have the
-- same text and nearly the same URL. The URLs may differ in scheme, www, a trailing slash, an index file, .html or a
-- query.
copies as (

    select
        audit_id,
        url_key,
        canonical_key as original_key
    from checks
    where not canonical_matches_loc
    union all
    select
        twins.audit_id,
        twins.url_key,
        originals.url_key as original_key
    from spellings as twins
    inner join originals
        on
            twins.audit_id = originals.audit_id
            and twins.stem = originals.stem
            and twins.content_hash = originals.content_hash
    anti join listed on twins.audit_id = listed.audit_id and twins.url_key = listed.url_key
    semi join checks
        on twins.audit_id = checks.audit_id and twins.url_key = checks.url_key and checks.canonical_key is null

),

copied as (

    select
        audit_id,
        url_key,
        list(original_key) as original_keys
    from copies
    group by all

),

links as (

    select
        audit_id,
        url as from_url,
        url_key as from_key,
        unnest(list_transform(links, lambda l: l.url_key)) as to_key
    from contents

),

-- A link to a URL that redirects counts as a link to the page at the end of the redirect.
reached as (

    select
        links.audit_id,
        coalesce(checks.final_key, links.to_key) as reached_key,
        min(links.from_url) as from_url
    from links
    left join checks on links.audit_id = checks.audit_id and links.to_key = checks.url_key
    where reached_key <> links.from_key
    group by all

)

select
    checks.audit_id,
    checks.url,
    checks.url_key,
    checks.final_url,
    checks.final_key,
    checks.final_status,
    checks.error_class,
    checks.is_html,
    -- A CMS lists these by itself, and its theme decides whether anything links to them.
    case
        when list_contains(checks.body_classes, 'archive') then 'archive'
        when {{ is_wiki('checks.generators') }} and regexp_matches(checks.url_key, '//.*/.*(:|%3A)') then 'namespace'
    end as supporting_kind,
    checks.is_conclusive and not checks.is_blanket as is_conclusive,
    checks.is_redirected,
    (checks.audit_id, checks.url_key) in (select (audit_id, url_key) from listed) as is_listed,
    copied.original_keys,
    checks.state = 'fine' and copied.url_key is null and disallowed.url_key is null as is_indexable,
    reached.from_url as reached_from
from checks
left join copied on checks.audit_id = copied.audit_id and checks.url_key = copied.url_key
left join disallowed on checks.audit_id = disallowed.audit_id and checks.url_key = disallowed.url_key
left join reached on checks.audit_id = reached.audit_id and checks.url_key = reached.reached_key
