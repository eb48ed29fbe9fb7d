-- Pages whose only canonical lies outside the head, where search engines ignore it.

{{ config(materialized='ephemeral') }}

select
    audit_id,
    url_key,
    'PAGE_CANONICAL_IGNORED' as code,
    concat(
        {{ answering_page() }}, 'names ', stray_canonical.url, ' as canonical outside its head, where it is ignored.',
        ' A stray ' || stray_canonical.head_ended_by || ' before it ends the head early.'
    ) as message,
    stray_canonical.url as excerpt,
    stray_canonical.head_ended_by as pattern,
    {{ observed_answer() }} as observed
from {{ ref('int_page_checks') }}
where error_class is null and stray_canonical is not null
