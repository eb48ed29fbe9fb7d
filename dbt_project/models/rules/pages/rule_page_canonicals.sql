-- Pages that name another URL as canonical, or have no canonical. A truncated page is not reported as having none.

{{ config(materialized='ephemeral') }}

with pages as (

    select
        *,
        case when final_canonical.url_key <> final_key then final_canonical end as other,
        {{ versioned('final_key') }} as own_place,
        {{ versioned('final_canonical.url_key') }} as other_place,
        -- A bare number, as in /page/2/, is a version only if the same page follows it in both.
        own_place['version'] <> other_place['version'] and case
            when regexp_full_match(own_place['version'], '\d*')
                then
                    own_place['page'] not in ('', '/') and own_place['page'] = other_place['page']
                    and own_place['manual'] = other_place['manual']
            else
                own_place['manual'] = other_place['manual']
                or own_place['manual'] || own_place['page'] = final_canonical.url_key
        end as names_other_version
    from {{ ref('int_page_checks') }}
    where error_class is null

)

select
    audit_id,
    url_key,
    if(other is null, 'PAGE_CANONICAL_MISSING', 'PAGE_CANONICAL_MISMATCH') as code,
    {{ answering_page() }}
    || if(other is null, 'names no canonical.', format('names {} as canonical in its {}.', other.url, other.source))
        as message,
    other.url as excerpt,
    case
        when names_other_version then 'another version'
        when other is not null then {{ difference_kind('final_key', 'other.url_key') }}
    end as pattern,
    {{ observed_answer() }} as observed
from pages
where
    other is not null
    or (
        final_canonical is null and stray_canonical is null and not is_cut
        and coalesce(content_type ilike '%html%', true)
    )
