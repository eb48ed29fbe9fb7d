-- Children that are indexes themselves, lie too deep or could not be read offline.

{{ config(materialized='ephemeral') }}

with children as (

    select
        *,
        {{ listed_address() }} as url
    from {{ ref('stg_sources') }}
    where provenance = 'child-of-index'

)

select
    audit_id,
    sitemap_id,
    url,
    case
        when kind = 'index' then 'SITEMAP_INDEX_NESTED'
        when error_class = 'depth_exceeded' then 'INDEX_DEPTH_EXCEEDED'
        else 'INDEX_CHILD_NOT_READ'
    end as code,
    if(kind = 'index', url || ' is an index, and is listed by another.', url || ' was not read. ' || error) as message,
    url as excerpt
from children
where
    (state = 'read' and kind = 'index')
    or error_class = 'depth_exceeded'
    -- An entry that is no address has a finding of its own, and names no file.
    or (error_class = 'offline' and requested_key is not null)
