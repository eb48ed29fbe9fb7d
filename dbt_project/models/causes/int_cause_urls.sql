-- The URLs of each cause, each once.

select
    findings.audit_id,
    findings.cause_id,
    min(findings.url) as url,
    min(findings.url_key) as url_key
from {{ ref('int_caused_findings') }} as findings
semi join {{ ref('int_causes') }} as causes
    on findings.audit_id = causes.audit_id and findings.cause_id = causes.cause_id and findings.turn = causes.turn
group by findings.audit_id, findings.cause_id, hash(findings.url_identity)
