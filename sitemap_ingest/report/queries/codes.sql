-- The findings by code, the gravest and widest first. Ignored ones count only where a code has no others.

with codes as (

    select
        code,
        is_ignored,
        min(list_position(['fatal', 'error', 'warning', 'info'], severity)) as severity_order,
        min(layer) as layer,
        count(distinct id) as url_count,
        min(remediation_hint) as remediation_hint,
        arg_min(
            {
                'url': url,
                'message': message,
                'excerpt': evidence.excerpt,
                'line': evidence.line,
                'file': regexp_extract(subject_ref, '^[^#]*')
            },
            (sitemap_id, evidence.line, url, subject_ref, message),
            10
        ) as examples
    from placed_findings
    group by code, is_ignored

)

select
    *,
    ['fatal', 'error', 'warning', 'info'][severity_order] as severity
from codes
qualify is_ignored = min(is_ignored) over (partition by code)
order by is_ignored, severity_order, url_count desc, code
limit 300
