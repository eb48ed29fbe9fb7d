-- Rule 7: a listed URL that answers 200 carries noindex for the site's robots profile.

with listed_checks as (

    select * from {{ ref('int_listed_checks') }}
    where is_first_listing

)

select * from {{ ref('int_page_rule_coverage') }}

union all

select
    audit_id,
    url as subject,
    'fail' as status,
    1 as failed,
    is_cut::int as checked,
    0 as total,
    format(
        'The page is listed, but its {} says {}.',
        if(noindex_directive.source = 'meta', 'meta tag', 'X-Robots-Tag header'),
        noindex_directive.value
    ) as message,
    if(
        noindex_directive.source = 'meta',
        format('<meta name="{}" content="{}">', coalesce(noindex_directive.agent, 'robots'), noindex_directive.value),
        concat('X-Robots-Tag: ', noindex_directive.agent || ': ', noindex_directive.value)
    ) as evidence
from listed_checks
where is_noindex
