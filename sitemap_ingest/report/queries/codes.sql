-- The findings by code and severity, the gravest and most frequent first, each with its first examples.

select
    code,
    severity,
    min(layer) as layer,
    count(*) filter (is_ignored is not true) as count,
    count(*) filter (is_ignored) as ignored_count,
    min(remediation_hint) as remediation_hint,
    arg_min(
        {
            'url': coalesce(url, subject_ref),
            'message': message,
            'excerpt': evidence.excerpt,
            'line': evidence.line,
            'file': regexp_extract(subject_ref, '^[^#]*'),
            'is_ignored': is_ignored
        },
        (is_ignored is true, sitemap_id, evidence.line, url, subject_ref, message),
        $examples
    ) as examples
from findings
group by code, severity
order by list_position(['fatal', 'error', 'warning', 'info'], severity), count desc, code
limit 200
