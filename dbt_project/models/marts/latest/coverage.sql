with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

coverage as (

    select
        *,
        -- The pages that a run adds to those checked so far. In a sample, the others are the same in every run.
        case
            when list_has_any(caps_hit, ['host_down', 'robots_unreadable']) or sampled.listed = 0 then null
            when mode = 'full' then sampled.listed
            else sampled.in_turn
        end as step,
        1 + ceil((deduplicated - sampled.listed) / nullif(step, 0))::bigint as rotation_runs,
        case
            when list_contains(caps_hit, 'max_seconds')
                then 'Raise pages.max_seconds, or go faster with pages.pause and pages.concurrency.'
            when list_contains(caps_hit, 'max_requests') then 'Raise pages.max_requests.'
            when list_contains(caps_hit, 'max_bytes') then 'Raise pages.max_bytes.'
            else 'Raise pages.max_pages, or set it to all.'
        end as remedy
    from {{ ref('stg_coverage') }}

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
    coverage.partial_run,
    coverage.not_modified,
    coverage.stale_validator_url,
    coverage.rotation_runs,
    case
        when coverage.step = 0 and coverage.sampled.listed < coverage.deduplicated
            then format(
                'Every run checks the same {:,} of the {:,} listed pages. {}',
                coverage.sampled.listed, coverage.deduplicated, coverage.remedy
            )
        when coverage.rotation_runs > {{ var('max_rotation_runs') }}
            then format(
                'It takes at least {:,} runs to check all {:,} listed pages: {} at one run a day. {}',
                coverage.rotation_runs,
                coverage.deduplicated,
                case
                    when coverage.rotation_runs < 60 then format('{} days', coverage.rotation_runs)
                    when coverage.rotation_runs < 730 then format('{} months', (coverage.rotation_runs / 30.4)::int)
                    else format('{:,} years', (coverage.rotation_runs / 365)::int)
                end,
                coverage.remedy
            )
    end as rotation_advice
from coverage
semi join audits on coverage.audit_id = audits.audit_id
