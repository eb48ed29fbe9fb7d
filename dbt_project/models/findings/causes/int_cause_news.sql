-- Counts the URLs that are new in each cause of a new audit, for alerts. A URL is new if it has just gained the fault,
-- or was just added to a sitemap and has it. A page that was checked for the first time may have had the fault all
-- along, so it is counted separately. A URL that only moved from one cause to another is not counted.

{{ config(materialized='ephemeral') }}

with audits as (

    select * from {{ ref('int_new_audits') }}
    where not is_first

),

episodes as (

    select
        audits.audit_id,
        history.finding_id
    from {{ ref('finding_history') }} as history
    inner join audits on history.site_id = audits.site_id and history.first_seen_at = audits.started_at

),

opened as (

    select
        findings.audit_id,
        findings.cause_id,
        any_value(findings.url_key) as url_key,
        bool_or(findings.recheck = 'page') as needs_check,
        bool_or(findings.recheck in ('unlisted', 'crawl')) as needs_crawl,
        bool_or(findings.recheck = 'version' and codes.expires) as may_be_late
    from {{ ref('int_caused_findings') }} as findings
    left join {{ ref('stg_finding_codes') }} as codes on findings.code = codes.code
    semi join episodes on findings.audit_id = episodes.audit_id and findings.finding_id = episodes.finding_id
    semi join {{ ref('int_causes') }} as causes on {{ is_counted_in('findings', 'causes') }}
    group by findings.audit_id, findings.cause_id, findings.url_identity

),

added as (

    select * from {{ ref('url_changes') }}
    where change = 'added' and audit_id in (select audits.audit_id from audits)

),

first_checks as (

    select pages.*
    from {{ ref('int_known_pages') }} as pages
    anti join added on pages.audit_id = added.audit_id and pages.url_key = added.url_key
    where pages.is_first_check

),

-- An incomplete crawl reaches different unlisted pages each time, so its findings about them count as first checks.
cut_crawls as (

    select * from {{ ref('stg_coverage') }}
    where partial_run

),

-- A sample finds the pages of one large incident over several audits. After the first, only a URL that has just left
-- the sitemaps is news.
ongoing as (

    select distinct
        audits.audit_id,
        history.cause_id
    from {{ ref('finding_history') }} as history
    inner join audits on history.site_id = audits.site_id and history.first_seen_at < audits.started_at
    where history.recheck = 'version' and coalesce(history.resolved_at, 'infinity') > audits.started_at

)

select
    opened.audit_id,
    opened.cause_id,
    count(*) filter (
        (opened.needs_check and first_checks.url_key is not null)
        or (opened.needs_crawl and cut_crawls.audit_id is not null)
        or (
            opened.may_be_late and cut_crawls.audit_id is not null and ongoing.cause_id is not null
            and removed.url_key is null
        )
    ) as first_checked_url_count,
    count(*) - first_checked_url_count as new_url_count
from opened
left join first_checks on opened.audit_id = first_checks.audit_id and opened.url_key = first_checks.url_key
left join cut_crawls on opened.audit_id = cut_crawls.audit_id
left join ongoing on opened.audit_id = ongoing.audit_id and opened.cause_id = ongoing.cause_id
left join {{ ref('url_changes') }} as removed
    on opened.audit_id = removed.audit_id and opened.url_key = removed.url_key and removed.change = 'removed'
group by opened.audit_id, opened.cause_id
