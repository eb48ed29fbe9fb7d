-- The URLs of each cause, each once. Accepted ones count only where all are. Where a finding about a file or a site has
-- echoes that name its URLs, those stand in its place.

{{ config(materialized='table') }}

with candidates as not materialized (

    select
        *,
        is_ignored::int * 2 + (source is null)::int as turn
    from {{ ref('int_caused_findings') }}
    where coalesce(source.is_counted, true)

),

turns as (

    select
        audit_id,
        cause_id,
        min(turn) as turn
    from candidates
    group by all

)

select
    candidates.audit_id,
    candidates.cause_id,
    min(candidates.url) as url,
    min(candidates.url_key) as url_key
from candidates
semi join turns
    on candidates.audit_id = turns.audit_id and candidates.cause_id = turns.cause_id and candidates.turn = turns.turn
group by
    candidates.audit_id,
    candidates.cause_id,
    -- A page is one page in whatever spelling. In an entry, the spelling may be the fault.
    if(candidates.subject_type = 'page-url', coalesce(candidates.url_key, candidates.url), candidates.url)
