-- Pages whose own language alternates omit the page itself, or do not link back. What a page's entry also says is left
-- to the rules on sitemaps.

{{ config(materialized='ephemeral') }}

with alternates as (

    select * from {{ ref('int_page_alternates') }}

),

faults as (

    select
        audit_id,
        url_key,
        'HREFLANG_MISSING_SELF_REFERENCE' as code,
        'The alternates in the head or Link header of ' || url_key || ' do not include the page itself.' as message,
        url_key as excerpt,
        'page' as detail
    from alternates
    where not (is_cut or has_entry_alternates)
    group by audit_id, url_key
    having not bool_or(is_self)

    union all

    -- An x-default is often a page that only offers the languages, and is the same for all pages.
    select
        audit_id,
        url_key,
        'HREFLANG_NON_RECIPROCAL' as code,
        url_key || ' names ' || target_url || ' as an alternate in its head or Link header, and is not named in return.'
            as message,
        target_url as excerpt,
        return_detail as detail
    from alternates
    where not (is_returned or is_in_entry or is_default)

)

select
    *,
    'page template' as pattern,
    'page' as recheck
from faults
