-- The findings and failed rules of the chosen addresses. A finding's fix is that of its cause.
-- U+FFFF stands for the address itself, so that the messages of one cause are mostly one text.

with found as (

    select
        chosen.place,
        findings.code,
        findings.severity,
        findings.cause_id,
        findings.is_ignored,
        replace(findings.message, chosen.url, chr(65535)) as message,
        min(nullif(findings.evidence.excerpt, chosen.url)) as excerpt,
        min({ 'file': findings.sitemap_id, 'line': findings.evidence.line }) as spot,
        min(findings.remediation_hint) as hint
    from placed_findings as findings
    inner join chosen using (id)
    -- A page that two files list has its finding twice. A file can have the same one on many lines.
    group by
        chosen.place, chosen.url, findings.code, findings.severity, findings.cause_id, findings.is_ignored,
        findings.message, if(findings.subject_type = 'page-url', null, findings.subject_ref)

),

-- Where there are megabytes of them, an address keeps five of each code.
kept as (

    select
        *,
        count(*) over (partition by place, code, cause_id, is_ignored) as alike_count
    from found
    qualify
        row_number() over (partition by place, code, cause_id, is_ignored order by spot, message) <= 5
        or sum(strlen(message) + coalesce(strlen(excerpt), 0) + 30) over () <= 2000000

),

faults as (

    select
        kept.* exclude (spot, hint),
        kept.spot.line,
        if(kept.spot.line is null, null, left(sitemaps.url, 4096)) as file,
        coalesce(causes.fix, kept.hint) as fix,
        false as is_rule
    from kept
    left join causes using (cause_id)
    left join sitemaps on kept.spot.file = sitemaps.sitemap_id

    union all by name

    select
        chosen.place,
        rules.rule_name as code,
        case rules.severity when 'CRITICAL' then 'fatal' when 'WARNING' then 'warning' else 'info' end as severity,
        false as is_ignored,
        replace(left(min(failures.message), 1000), chosen.url, chr(65535)) as message,
        min(hints.fix) as fix,
        true as is_rule
    from rule_failures as failures
    inner join chosen using (id)
    inner join trigger_summary as rules using (rule_id)
    left join (select rule_id, min(remediation_hint) as fix from trigger_findings group by all) as hints using (rule_id)
    group by chosen.place, chosen.url, rules.rule_name, rules.severity

)

select * from faults
order by
    place, is_rule, is_ignored, list_position(['fatal', 'error', 'warning', 'info'], severity), code, file, line, message
