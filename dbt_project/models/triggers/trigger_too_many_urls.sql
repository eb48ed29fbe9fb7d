-- Rule 3: a file that is not an index has more entries than the protocol allows.

with files as (

    select
        *,
        entry_count > {{ var('max_urls_per_file') }} as is_over
    from {{ ref('int_sitemap_files') }}
    where is_read and kind <> 'index'

)

select
    audit_id,
    url as subject,
    if(is_over, 'fail', 'pass') as status,
    is_over::bigint as failed,
    1::bigint as checked,
    1::bigint as total,
    case
        when is_over
            then format(
                'The file has {:,} entries, and the limit is {:,}.', entry_count, {{ var('max_urls_per_file') }}
            )
    end as message,
    entry_count || ' entries' as evidence
from files
