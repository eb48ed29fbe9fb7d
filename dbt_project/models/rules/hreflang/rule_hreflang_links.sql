-- Language alternates that are wrongly written, repeated within an entry, or lack an x-default.

{% set usual_value = '[a-z]{2}(-[A-Z][a-z]{3})?(-([A-Z]{2}|[0-9]{3}))?' %}

with entries as not materialized (

    select
        *,
        list_transform(alternates, lambda a: a.hreflang) as hreflangs
    from {{ ref('stg_entries') }}
    where alternates is not null

),

-- Only entries that may have a faulty link are taken apart.
links as (

    select
        audit_id,
        sitemap_id,
        position,
        loc as url,
        url_key,
        unnest(alternates) as link,
        generate_subscripts(alternates, 1) as link_number
    from entries
    where
        list_unique(hreflangs) < len(hreflangs)
        or not list_bool_and(list_transform(
            alternates,
            lambda a: a.rel is not distinct from 'alternate' and a.href_key is not null
            and regexp_full_match(a.hreflang, 'x-default|{{ usual_value }}')
        ))

),

compared as (

    select
        * exclude (link),
        link.*,
        {{ hreflang_token('link.hreflang') }} as token,
        row_number() over (
            partition by
                audit_id, sitemap_id, position, link.hreflang = 'x-default', lower({{ trimmed('link.hreflang') }})
            order by link_number
        ) > 1 as is_repeat
    from links

),

judged as (

    select
        *,
        unnest([
            case
                when hreflang = 'x-default' and is_repeat
                    then ['HREFLANG_XDEFAULT_INVALID', 'The entry already has an x-default.', hreflang]
                when hreflang = 'x-default' then null
                when token = 'x-default'
                    then ['HREFLANG_XDEFAULT_INVALID', '"' || hreflang || '" must be written x-default.', hreflang]
                when token = '' or hreflang <> {{ trimmed('hreflang') }}
                    then ['HREFLANG_FORMAT_INVALID', '"' || hreflang || '" is empty or padded.', hreflang]
                when regexp_matches(hreflang, '[_\s\p{Z}]|--|^-|-$')
                    then ['HREFLANG_SEPARATOR_INVALID', '"' || hreflang || '" has a wrong separator.', hreflang]
                when regexp_full_match(hreflang, '[A-Z]{2}')
                    then ['HREFLANG_FORMAT_INVALID', '"' || hreflang || '" is written as a region alone.', hreflang]
                when not regexp_full_match(hreflang, '(?i){{ usual_value }}')
                    then ['HREFLANG_FORMAT_INVALID', '"' || hreflang || '" is no language[-Script][-REGION].', hreflang]
                when not regexp_full_match(hreflang, '{{ usual_value }}')
                    then ['HREFLANG_NONSTANDARD_CASE', '"' || hreflang || '" is not in the usual case.', hreflang]
            end,
            case
                when is_repeat and token not in ('', 'x-default')
                    then ['HREFLANG_DUPLICATE', 'The entry already has a link for "' || hreflang || '".', hreflang]
            end,
            case
                when rel is distinct from 'alternate'
                    then ['HREFLANG_LINK_ATTR_INVALID', 'The link lacks rel="alternate".', rel]
                when hreflang is null then ['HREFLANG_LINK_ATTR_INVALID', 'The link has no hreflang.', href]
                when coalesce(href, '') = '' then ['HREFLANG_LINK_ATTR_INVALID', 'The link has no href.', hreflang]
            end,
            case
                when href <> '' and not regexp_matches(href, '^[A-Za-z][A-Za-z0-9+.-]*:')
                    then ['HREFLANG_HREF_RELATIVE', 'The alternate "' || href || '" has no scheme.', href]
            end
        ]) as finding
    from compared

)

select
    audit_id,
    sitemap_id,
    position,
    url,
    url_key,
    finding[1] as code,
    finding[2] as message,
    finding[3] as excerpt,
    line,
    'link:' || link_number as part,
    hreflang as detail
from judged
where finding is not null

union all by name
select
    audit_id,
    sitemap_id,
    position,
    loc as url,
    url_key,
    'HREFLANG_XDEFAULT_MISSING' as code,
    'The entry has language alternates, and no x-default.' as message,
    loc as excerpt,
    line
from entries
-- Without any hreflang this is NULL.
where not list_bool_or(list_transform(hreflangs, lambda h: {{ hreflang_token('h') }} = 'x-default'))
