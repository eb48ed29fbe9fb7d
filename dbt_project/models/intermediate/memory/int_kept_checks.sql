-- The checks of listed pages that are stored in `page_history`. Inconclusive checks are not stored. Neither are a
-- blanket answer and the failures of a site-wide outage, which would overwrite what is known about the pages.

{{ config(materialized='ephemeral') }}

select
    checks.site_id,
    checks.audit_id,
    checks.url_key,
    checks.answer,
    checks.is_outage,
    checks.is_cut,
    checks.blocked_resources is not null as has_matched_resources,
    coalesce(cookieless.error_class = 'too_many_redirects' or {{ is_refused_without_cookies() }}, true)
        as knows_cookie_need,
    checks.is_compared,
    audits.started_at
from {{ ref('int_listed_checks') }} as checks
inner join {{ ref('stg_audits') }} as audits on checks.audit_id = audits.audit_id
anti join {{ ref('int_outages') }} as outages on checks.audit_id = outages.audit_id and checks.is_outage
where checks.is_conclusive
