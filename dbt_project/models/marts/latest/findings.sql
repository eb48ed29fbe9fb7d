with findings as (

    select * from {{ ref('int_caused_findings') }}

),

latest_audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

)

select
    findings.code,
    findings.severity,
    findings.layer,
    findings.subject_type,
    findings.subject_ref,
    findings.message,
    findings.evidence,
    findings.mode,
    findings.is_strict_only,
    findings.remediation_hint,
    findings.finding_id,
    findings.url,
    findings.sitemap_id,
    findings.is_ignored,
    findings.ruleset,
    findings.ruleset_revision,
    findings.context,
    findings.provenance,
    findings.site_id,
    findings.audit_id,
    findings.cause_id,
    findings.detail,
    findings.is_remembered
from findings
semi join latest_audits on findings.audit_id = latest_audits.audit_id
