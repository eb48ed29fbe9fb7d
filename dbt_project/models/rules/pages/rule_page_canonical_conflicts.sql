-- Pages whose head and Link headers name more than one URL as canonical.

{{ config(materialized='ephemeral') }}

with pages as (

    select
        *,
        list_filter(canonicals, lambda c: c.url_key <> final_canonical.url_key)[1] as one,
        final_canonical as another
    from {{ ref('int_page_checks') }}
    where error_class is null and len(canonicals) > 1

)

select
    audit_id,
    url_key,
    'PAGE_CANONICAL_CONFLICT' as code,
    {{ answering_page() }} || format(
        'names more than one canonical: {} in its {}, and {} in its {}.',
        one.url, one.source, another.url, another.source
    ) as message,
    one.url || ' and ' || another.url as excerpt,
    {{ observed_answer() }} as observed
from pages
where one is not null
