-- What the language alternates in the head or Link headers of an indexable, listed page lack: a link to itself
-- (`self`), or a link back from one of them (`return`). `is_known` is false if this audit cannot tell.

{{ config(materialized='ephemeral') }}

select
    pages.audit_id,
    pages.url_key,
    gaps.is_known,
    if(gaps.link_number is null, 'self', 'return') as gap,
    coalesce(pages.alternates[gaps.link_number].url_key, pages.url_key) as target_key,
    gap || ':' || target_key as detail
from {{ ref('stg_pages') }} as pages
inner join {{ ref('int_unanswered_alternates') }} as gaps
    on hash(pages.audit_id, {{ text_hash('pages.url_key') }}) = gaps.page_hash
