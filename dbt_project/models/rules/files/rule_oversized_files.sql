-- Files with more URLs or bytes than the protocol allows.

{{ config(materialized='ephemeral') }}

with files as (

    select * from {{ ref('stg_sources') }}
    where state = 'read'

)

select
    audit_id,
    sitemap_id,
    'PROTOCOL_URL_COUNT_EXCEEDED' as code,
    format('The file lists {:,} URLs, and the limit is {:,}.', entry_count, {{ var('max_urls_per_file') }}) as message,
    entry_count::varchar as excerpt
from files
where kind <> 'index' and entry_count > {{ var('max_urls_per_file') }}

union all

select
    audit_id,
    sitemap_id,
    'PROTOCOL_SIZE_EXCEEDED' as code,
    format('The file has {:,} bytes uncompressed, and the limit is {:,}.', file_size, {{ var('max_file_bytes') }})
        as message,
    file_size::varchar as excerpt
from files
where file_size > {{ var('max_file_bytes') }}
