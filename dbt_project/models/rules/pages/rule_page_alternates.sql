-- Pages whose own language alternates differ from those in their sitemap entry.

{{ config(materialized='ephemeral') }}
{{ needs_rows('urls where alternates is not null') }}

with page_alternates as (

    select
        audit_id,
        url_key,
        array_to_string(
            list_sort(list_distinct(list_transform(alternates, lambda a: lower(a.hreflang) || ' ' || a.url_key))),
            chr(10)
        ) as on_page
    from {{ ref('stg_pages') }}
    where error_class is null and final_key = url_key and not is_cut and len(alternates) > 0

),

compared_alternates as (

    select
        entries.audit_id,
        entries.sitemap_id,
        entries.url,
        entries.url_key,
        string_split(page_alternates.on_page, chr(10)) as page_set,
        list_transform(
            list_filter(
                entries.alternates,
                lambda a: a.rel ilike 'alternate' and a.hreflang <> '' and a.href <> '' and a.media_raw is null
            ),
            lambda a: lower(trim(a.hreflang)) || ' '
            || coalesce(a.href_key, {{ resolved('entries.url_key', 'a.href') }})
        ) as entry_set,
        -- Generators often put an x-default only in the page or only in the sitemap. That is no conflict, so compare
        -- x-defaults only if both have one.
        contains(page_alternates.on_page, 'x-default ') and contains(array_to_string(entry_set, ' '), 'x-default ')
            as has_two_defaults
    from {{ ref('int_listed_urls') }} as entries
    inner join page_alternates
        on entries.audit_id = page_alternates.audit_id and entries.url_key = page_alternates.url_key
    where entries.alternates is not null and page_alternates.on_page <> ''

),

-- Each item is a hreflang and a URL. `en` and `en-gb` agree if they name the same URL, unless the other side gives that
-- very hreflang to another URL.
unmatched as (

    select
        *,
        {% for own, other in [('page', 'entry'), ('entry', 'page')] %}
            list_filter(
                list_filter(
                    {{ own }}_set,
                    lambda a: not list_contains({{ other }}_set, a) and (has_two_defaults or a not like 'x-default %')
                ),
                lambda a: list_bool_or(list_transform(
                    {{ other }}_set, lambda b: split_part(a, ' ', 1) = split_part(b, ' ', 1)
                ))
                or not list_bool_or(list_transform(
                    {{ other }}_set,
                    lambda b: regexp_replace(a, '-\S* ', ' ') = b or regexp_replace(b, '-\S* ', ' ') = a
                ))
            ) as {{ own }}_only,
        {% endfor %}
        list_sort(list_distinct(
            list_transform(page_only, lambda p: 'page: ' || p) || list_transform(entry_only, lambda e: 'sitemap: ' || e)
        )) as differences
    from compared_alternates

)

select
    audit_id,
    sitemap_id,
    url,
    url_key,
    'PAGE_HREFLANG_MISMATCH' as code,
    url || ' and its entry name different language alternates. The excerpt has those that only one of them names.'
        as message,
    array_to_string(differences, '; ') as excerpt,
    to_json(struct_pack(differences))::varchar as observed
from unmatched
where len(entry_set) > 0 and len(differences) > 0
