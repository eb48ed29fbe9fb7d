-- The figures of each cause of every audit in the batch, and the first of its findings as an example.

{{ config(materialized='table') }}

with findings as not materialized (

    select * from {{ ref('int_caused_findings') }}

),

places as (

    select
        audit_id,
        cause_id,
        code,
        pattern,
        is_ignored,
        folder,
        min(population) as population,
        max(judged_count) as judged_count
    from {{ ref('int_cause_members') }}
    group by all

),

-- A cause is accepted when all of it is. Until then, only what is open counts.
causes as (

    select
        audit_id,
        cause_id,
        code,
        pattern,
        is_ignored,
        min(population) as population,
        count(folder) > 0 as is_folder,
        sum(judged_count)::bigint as judged_count
    from places
    group by audit_id, cause_id, code, pattern, is_ignored
    qualify is_ignored = min(is_ignored) over (partition by audit_id, cause_id)

),

weights as (

    select
        site_id,
        audit_id,
        cause_id,
        is_ignored,
        count(*) as finding_count,
        arg_min(severity, {{ severity_order('severity') }}) as severity,
        min(ignore_reason) as ignore_reason,
        min(url) filter (source is null) as first_url,
        bool_or(source.is_counted) as has_counted_echoes
    from findings
    group by all

),

examples as (

    select
        findings.audit_id,
        findings.cause_id,
        findings.is_ignored,
        min({
            'message': findings.message,
            'url': findings.url,
            'excerpt': findings.evidence.excerpt,
            'line': findings.evidence.line,
            'hint': findings.remediation_hint,
            'subject_type': findings.subject_type
        }) as example
    from findings
    semi join weights
        on
            findings.audit_id = weights.audit_id
            and findings.cause_id = weights.cause_id
            and findings.is_ignored = weights.is_ignored
            and findings.url = weights.first_url
    where findings.source is null
    group by all

),

urls as (

    select
        audit_id,
        cause_id,
        count(*) as url_count,
        min(url, 5) as examples
    from {{ ref('int_cause_urls') }}
    group by all

)

select
    weights.site_id,
    causes.*,
    coalesce(codes.title, causes.code) as title,
    weights.severity,
    weights.finding_count,
    weights.ignore_reason,
    coalesce(weights.has_counted_echoes, false) as has_counted_echoes,
    urls.url_count,
    urls.examples,
    examples.example,
    {% if has_rows('pages') %}
        -- No estimate is below what was seen.
        if(estimates.cause_id is null, null, greatest(estimates.estimated_url_count, urls.url_count))
            as estimated_url_count
    {% else %}
        null::bigint as estimated_url_count
    {% endif %}
from causes
inner join weights using (audit_id, cause_id, is_ignored)
inner join examples using (audit_id, cause_id, is_ignored)
inner join urls using (audit_id, cause_id)
left join {{ ref('int_audit_codes') }} as codes using (audit_id, code)
{% if has_rows('pages') %}
    left join {{ ref('int_cause_estimates') }} as estimates using (audit_id, cause_id)
{% endif %}
