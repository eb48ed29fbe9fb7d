-- Each address at which a fault begins, once per code and pattern, and the URLs that it is to be measured against.

{{ config(materialized='table') }}

select
    audit_id,
    code,
    pattern,
    url,
    any_value(url_key) as url_key,
    bool_and(is_ignored) as is_ignored,
    any_value(case
        when url_key is null or subject_type in ('source', 'index-child', 'archive-member', 'report') then null
        when recheck = 'unlisted' then 'fetched'
        when layer = 'page' or recheck = 'page' then 'checked'
        else 'listed'
    end) as population,
    -- A note is one line, wherever its URLs are, unless it points to a template.
    bool_or(usual_severity <> 'info' or code = 'PAGE_CANONICAL_MISSING') and pattern is null as may_split
from {{ ref('int_findings') }}
where source is null
group by audit_id, code, pattern, url
