-- Listed pages that do not answer as a sitemap promises, or that disagree with their entry.

with listed as (

    select * from {{ ref('int_listed_pages') }}

),

pages as not materialized (

    select * from {{ ref('stg_pages') }}

),

noindexes as (

    select * from {{ ref('int_page_noindexes') }}

),

answers as (

    select
        *,
        'HTTP ' || final_status as status_text,
        list_filter(canonicals, lambda c: c.url_key is not null) as usable_canonicals,
        list_filter(usable_canonicals, lambda c: c.url_key <> url_key)[1] as other_canonical
    from pages

),

judged as (

    select
        audit_id,
        url_key,
        to_json(struct_pack(http_status, final_status, final_url, error_class, is_cut))::varchar as observed,
        unnest([
            case
                when error_class = 'refused' then ['PAGE_SSRF_BLOCKED', error, final_url]
                when error_class = 'challenge' or final_status = 429
                    then ['PAGE_CHECK_INCONCLUSIVE', error, status_text]
                when error_class = 'http_status'
                    then ['PAGE_STATUS_ERROR', format('{} answers {}.', final_url, final_status), status_text]
                when error_class = 'too_many_redirects'
                    then ['PAGE_REDIRECT_CHAIN', error, array_to_string(redirect_chain, ' -> ')]
                when error_class <> 'not_followed' then ['PAGE_FETCH_FAILED', error, error_class]
                when final_key is distinct from url_key
                    then ['PAGE_STATUS_REDIRECT', format('{} redirects to {}.', url, final_url), final_url]
            end,
            case
                when error_class is not null then null
                when other_canonical is not null
                    then [
                        'PAGE_CANONICAL_MISMATCH',
                        format(
                            '{} names {} as canonical in its {}.',
                            if(final_key = url_key, url, url || ' redirects to a page that'),
                            other_canonical.url, other_canonical.source
                        ),
                        other_canonical.url
                    ]
                when len(usable_canonicals) = 0 and not is_cut and coalesce(content_type ilike '%html%', true)
                    then ['PAGE_CANONICAL_MISSING', url || ' names no canonical.', null]
            end
        ]) as finding
    from answers

),

page_alternates as (

    select
        audit_id,
        url_key,
        array_to_string(
            list_sort(list_distinct(list_transform(alternates, lambda a: lower(a.hreflang) || ' ' || a.url_key))),
            chr(10)
        ) as on_page
    from pages
    where error_class is null and not is_cut and len(alternates) > 0

),

compared_alternates as (

    select
        entries.audit_id,
        entries.sitemap_id,
        entries.url,
        entries.url_key,
        string_split(page_alternates.on_page, chr(10)) as page_set,
        list_transform(
            list_filter(entries.alternates, lambda a: a.rel ilike 'alternate' and a.hreflang <> '' and a.href <> ''),
            lambda a: lower(trim(a.hreflang)) || ' '
            || coalesce(a.href_key, {{ resolved('entries.url_key', 'a.href') }})
        ) as entry_set,
        list_filter(page_set, lambda p: not list_contains(entry_set, p)) as page_only,
        list_filter(entry_set, lambda e: not list_contains(page_set, e)) as entry_only,
        list_sort(list_distinct(
            list_transform(page_only, lambda p: 'page: ' || p) || list_transform(entry_only, lambda e: 'sitemap: ' || e)
        )) as differences
    from {{ ref('int_listed_urls') }} as entries
    inner join page_alternates
        on entries.audit_id = page_alternates.audit_id and entries.url_key = page_alternates.url_key
    where entries.alternates is not null and page_alternates.on_page <> ''

),

page_findings as (

    select
        audit_id,
        url_key,
        finding[1] as code,
        finding[2] as message,
        finding[3] as excerpt,
        observed
    from judged
    where finding is not null
    union all by name
    select * from noindexes

)

select
    listed.sitemap_id,
    listed.url,
    page_findings.*
from page_findings
inner join listed on page_findings.audit_id = listed.audit_id and page_findings.url_key = listed.url_key

union all by name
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
from compared_alternates
where len(entry_set) > 0 and len(differences) > 0
