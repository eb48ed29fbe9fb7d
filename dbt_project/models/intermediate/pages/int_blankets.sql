-- The audits in which the site gave a blanket answer: one that says nothing about the pages behind it, such as a
-- maintenance notice, a firewall's 403 or a redirect to a login. A page gave it if it has this `fingerprint`.
--
-- Either most of the checked listed pages give it, or it set in during the crawl. The collector then sees a run of like
-- answers at the end and asks an earlier page again, which is the proof if it now gives that answer too.

{{ config(materialized='table') }}

with answers as not materialized (

    select
        *,
        -- A site that lists nothing any more is judged on the pages that it did list.
        (selection in ('panel', 'rotation') or (selection = 'departed' and audit_id in (
            select audits.audit_id from {{ ref('stg_audits') }} as audits
            where audits.distinct_url_count = 0 and not audits.is_first
        ))) and not {{ is_withheld() }} as is_listed_check
    from {{ ref('stg_answers') }}

),

totals as (

    select
        audit_id,
        count(*) filter (is_listed_check) as checked_count
    from answers
    group by audit_id

),

fingerprints as (

    select
        audit_id,
        url_key,
        is_listed_check,
        {{ is_empty_shell() }} as is_shell,
        final_status,
        split_part(final_key, '?', 1) as address,
        coalesce(head_title, title) as title,
        unnest(fingerprints) as fingerprint
    from answers

),

alike as (

    select
        fingerprints.audit_id,
        fingerprints.fingerprint,
        count(*) as page_count,
        count(*) filter (fingerprints.is_listed_check) as listed_count,
        min(fingerprints.final_status) as status,
        min(fingerprints.address) as address,
        min(fingerprints.title) as title,
        coalesce(
            list_contains(any_value(coverage.asked_again.fingerprints), fingerprints.fingerprint)
            and not bool_or(fingerprints.url_key = coverage.asked_again.url_key), false
        ) as has_set_in
    from fingerprints
    left join {{ ref('stg_coverage') }} as coverage on fingerprints.audit_id = coverage.audit_id
    where not (fingerprints.fingerprint.kind = 'page' and fingerprints.is_shell)
    group by fingerprints.audit_id, fingerprints.fingerprint
    having count(*) >= {{ var('min_blanket_pages') }} or has_set_in

)

select
    alike.*,
    alike.fingerprint.kind,
    totals.checked_count,
    alike.listed_count >= {{ var('min_blanket_pages') }}
    and alike.listed_count / totals.checked_count >= {{ var('min_blanket_share') }} as covers_site
from alike
inner join totals on alike.audit_id = totals.audit_id
where covers_site or alike.has_set_in
-- Pages that redirect to one address also end in one page. The redirect is the better name for that.
qualify row_number() over (
    partition by alike.audit_id order by list_position(['redirect', 'status', 'page'], alike.fingerprint.kind)
) = 1
