-- How many listed pages rules 7 and 10 could judge: the verdict on the site, unless a page fails.

with audits as (

    select * from {{ ref('stg_audits') }}

),

totals as (

    select
        audit_id,
        count(*) as asked,
        count(*) filter (not is_outage) as answered,
        bool_or(is_ok) as has_page
    from {{ ref('int_listed_checks') }}
    where is_first_listing
    group by all

)

select
    totals.audit_id,
    audits.site_url as subject,
    if(totals.has_page, 'pass', 'unknown') as status,
    0::bigint as failed,
    if(totals.has_page, totals.answered, 0) as checked,
    audits.distinct_url_count as total,
    case
        when not totals.has_page
            then format(
                'Of {} asked for, none answered 200, so there was no page to read.',
                {{ number_of('totals.asked', "'listed URL'") }}
            )
    end as message,
    null::varchar as evidence
from totals
inner join audits on totals.audit_id = audits.audit_id
