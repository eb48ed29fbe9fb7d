with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

coverage as (

    select * from {{ ref('stg_coverage') }}

)

select
    coverage.site_id,
    coverage.audit_id,
    coverage.eligible,
    coverage.deduplicated,
    coverage.selected,
    coverage.attempted,
    coverage.completed,
    coverage.partial,
    coverage.failed,
    coverage.skipped,
    coverage.requests,
    coverage.bytes,
    coverage.elapsed,
    coverage.mode,
    coverage.caps_hit,
    coverage.partial_run
from coverage
semi join audits on coverage.audit_id = audits.audit_id
