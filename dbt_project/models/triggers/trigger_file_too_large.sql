-- Rule 4: a file is larger after decompression than the protocol allows.

with files as (

    select
        *,
        state = 'read' as is_read,
        -- Of a file that was given up at our own ceiling, we know how much of it there is at least.
        if(is_read, file_size, greatest(file_size, bytes)) as known_size,
        known_size > {{ var('max_file_bytes') }} as is_over
    from {{ ref('stg_sources') }}
    where state = 'read' or (state in ('failed', 'pending') and error_class = 'too_large')

)

select
    audit_id,
    if(is_read, final_url, requested_url) as subject,
    case when is_over then 'fail' when is_read then 'pass' else 'unknown' end as status,
    (is_over is true)::bigint as failed,
    (is_over is true or is_read)::bigint as checked,
    1::bigint as total,
    case
        when is_over
            then format(
                'The file has {}{:,} bytes uncompressed, and the limit is {:,}.',
                if(is_read, '', 'at least '), known_size, {{ var('max_file_bytes') }}
            )
        when not is_read then error
    end as message,
    known_size || ' bytes' as evidence
from files
