-- The findings that `page` shows. It audits a list of one URL, so what the rules say of that list is left out.

{{ config(materialized='ephemeral', enabled=false) }}

with findings as (

    select * from {{ ref('int_findings') }}
    where subject_type = 'page-url' and (layer in ('page', 'robots') or recheck = 'page')

),

listed as (

    select * from {{ ref('int_listed_urls') }}

),

fixes as (

    select * from {{ ref('page_fixes') }}

)

select
    findings.code,
    findings.severity,
    findings.url,
    findings.message,
    findings.evidence,
    coalesce(fixes.fix, findings.remediation_hint) as remediation_hint,
    findings.is_ignored
from findings
semi join listed on findings.url_key = listed.url_key
left join fixes on findings.code = fixes.code
order by {{ severity_order('findings.severity') }}, findings.is_echo, findings.code, findings.message
