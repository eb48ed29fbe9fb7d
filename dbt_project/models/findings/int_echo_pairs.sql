-- The pairs of an echo's code and its source's code that an audit has findings for. Most audits have none. They come
-- from the seed `echoes`, and from results that name their source in `source_code`, which get the link `named`.

{{ config(materialized='table') }}

with fired as (

    select distinct
        audit_id,
        code,
        source_code,
        is_remembered
    from {{ ref('int_placed_results') }}

)

select distinct
    fired.audit_id,
    fired.code as echo_code,
    fired.is_remembered as is_echo_remembered,
    echoes.source_code,
    echoes.source_pattern,
    echoes.link,
    echoes.precedence::utinyint as precedence,
    unnest(string_split(coalesce(echoes.elements, ''), ';')) as element
from {{ ref('echoes') }} as echoes
inner join fired as sources on echoes.source_code = sources.code
inner join fired
    on sources.audit_id = fired.audit_id and list_contains(string_split(echoes.echo_codes, ';'), fired.code)
inner join {{ ref('stg_audits') }} as audits on fired.audit_id = audits.audit_id
where echoes.link <> 'empty_audit' or audits.distinct_url_count = 0

union all by name

select
    audit_id,
    code as echo_code,
    false as is_echo_remembered,
    source_code,
    'named' as link
from fired
where source_code <> code
