-- Pages whose own language alternates omit the page itself, or do not link back.

{{ config(materialized='ephemeral') }}

select
    audit_id,
    url_key,
    if(gap = 'self', 'HREFLANG_MISSING_SELF_REFERENCE', 'HREFLANG_NON_RECIPROCAL') as code,
    if(
        gap = 'self',
        format('The alternates in the head or Link header of {} do not include the page itself.', url_key),
        url_key || ' names ' || target_key || ' as an alternate in its head or Link header, and is not named in return.'
    ) as message,
    target_key as excerpt,
    detail,
    'page template' as pattern,
    'page' as recheck
from {{ ref('int_page_alternate_gaps') }}
where is_known
-- A page that omits itself names the wrong set, so the links back say nothing more.
qualify gap = 'self' or not bool_or(gap = 'self') over (partition by audit_id, url_key)
