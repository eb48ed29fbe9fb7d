-- Pages whose canonical or language alternate was checked, and redirects, fails or is noindex. An alternate must also
-- be its own canonical.

{{ config(materialized='ephemeral') }}

with targets as (

    select * from {{ ref('int_page_targets') }}
    where is_checked

),

checks as (

    select * from {{ ref('int_page_checks') }}

),

faults as (

    select
        audit_id,
        url_key,
        state = 'redirected' and coalesce(final_status < 400, true) as only_redirects,
        state = 'canonical_elsewhere' as is_copy,
        case state
            when 'looping' then 'redirects without end'
            when 'redirected' then 'redirects to ' || final_url
            when 'error' then if(error_class = 'http_status', 'answers ' || final_status, 'cannot be fetched')
            when 'soft_404' then 'shows an error page'
            when 'noindex' then 'is noindex'
            when 'canonical_elsewhere' then 'names ' || canonical_url || ' as its canonical'
        end as fault
    from checks
    where fault is not null and (state <> 'error' or error_class is not null)

)

select
    targets.audit_id,
    targets.url_key,
    if(targets.kind = 'canonical', 'PAGE_CANONICAL_BROKEN', 'HREFLANG_TARGET_BROKEN') as code,
    format(
        '{} names {} as {}, and that address {}.',
        checks.final_url, targets.target_url, if(targets.kind = 'canonical', 'canonical', 'a language alternate'),
        faults.fault
    ) as message,
    targets.target_url as excerpt,
    targets.target_key as detail
from targets
inner join faults on targets.audit_id = faults.audit_id and targets.target_key = faults.url_key
inner join checks on targets.audit_id = checks.audit_id and targets.url_key = checks.url_key
where
    -- An x-default may legitimately redirect each visitor to their language.
    not (targets.is_default and faults.only_redirects)
    -- The alternates of a noindex page do not matter to search engines.
    and not (targets.kind = 'alternate' and checks.is_noindex is true)
    -- Nor do those of a copy, and an x-default may show a copy of one language.
    and not (faults.is_copy and (targets.kind = 'canonical' or targets.is_default or checks.state <> 'fine'))
