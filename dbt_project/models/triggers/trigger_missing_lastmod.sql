-- Rule 9: a file has entries with no lastmod or an empty one. A text sitemap has no place for one.

with files as (

    select
        *,
        listed_count - lastmod_count as undated_count
    from {{ ref('int_sitemap_files') }}
    where listed_count > 0 and kind <> 'text'

)

select
    audit_id,
    url as subject,
    if(undated_count > 0, 'fail', 'pass') as status,
    (undated_count > 0)::bigint as failed,
    1::bigint as checked,
    1::bigint as total,
    case
        when undated_count > 0
            then format('There is no lastmod on {:,} of {}.', undated_count, {{ number_of('listed_count', "'URL'") }})
    end as message,
    concat(undated_count, ' without lastmod', ', the first on line ' || first_undated_line) as evidence
from files
