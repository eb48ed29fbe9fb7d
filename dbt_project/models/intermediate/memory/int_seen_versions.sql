-- What each check that tells something about its page saw, with the columns of `page_versions`. Rate limits, blanket
-- answers and the failures of a site-wide outage tell nothing.

{{ config(materialized='ephemeral') }}

with checks as (

    select
        *,
        -- Older audits tell it only by the prefix of a hash.
        coalesce(is_rendered, starts_with(final_content_hash, 'rendered:')) as was_rendered
    from {{ ref('int_page_states') }}
    where not is_withheld and (error_class is distinct from 'not_followed' or http_status is not null)

),

listed as (

    select * from {{ ref('int_listed_pages') }}

)

select
    checks.site_id,
    checks.audit_id,
    checks.url,
    checks.url_key,
    (checks.audit_id, checks.url_key) in (select (listed.audit_id, listed.url_key) from listed) as is_listed,
    if(checks.state = 'soft_404', 'soft 404', coalesce(checks.http_status::varchar, checks.error_class)) as status,
    checks.final_status,
    if(checks.is_redirected, checks.final_key, null) as redirect_key,
    checks.page_fault as fault,
    checks.final_canonical.url_key as final_canonical_key,
    -- NULL unless the URL itself gave a whole page.
    case
        when checks.is_ok and checks.state <> 'soft_404' and (checks.was_rendered is not null or not checks.is_html)
            then {
                'head_title': checks.head_title,
                'description': checks.description,
                'canonical': checks.canonical_key,
                'robots': nullif(array_to_string(
                    list_sort(list_distinct(list_transform(checks.own_directives, lambda d: d.value))), ', '
                ), ''),
                'text_length': checks.text_length,
                'words_hash': checks.words_hash,
                'is_rendered': checks.was_rendered is true
            }
    end as content
from checks
anti join {{ ref('int_outages') }} as outages on checks.audit_id = outages.audit_id and checks.is_outage
