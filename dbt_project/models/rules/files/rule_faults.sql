-- What the parser met in a file that it read: damaged gzip, broken XML, breaches of the schemas, blank lines.

with sources as (

    select * from {{ ref('stg_sources') }}

),

faults as not materialized (

    select
        faults.*,
        sources.kind as file_kind
    from {{ ref('stg_faults') }} as faults
    inner join sources on faults.audit_id = sources.audit_id and faults.sitemap_id = sources.sitemap_id

),

-- A schema's complaints are gathered by element name. An unknown namespace stands alone.
gathered as (

    select
        audit_id,
        sitemap_id,
        kind,
        file_kind,
        if(kind = 'schema', element, null) as element_name,
        if(kind = 'unknown_namespace', excerpt, null) as namespace,
        count(*) as fault_count,
        min({ 'line': line, 'column': "column", 'detail': detail, 'excerpt': excerpt }) as earliest
    from faults
    where kind <> 'blank_line'
    group by all

),

coded as (

    select
        *,
        unnest(case
            when kind = 'gzip_corrupt' then ['UNSUPPORTED_MALFORMED_GZIP']
            when kind in ('gzip_nested', 'gzip_trailing_data') then ['GZIP_IRREGULAR']
            when kind = 'limit' then ['READ_LIMIT_EXCEEDED']
            when kind = 'unknown_namespace' then ['SCHEMA_UNKNOWN_NAMESPACE']
            when kind = 'not_well_formed' then ['SCHEMA_INVALID', 'XML_MALFORMED']
            when kind = 'invalid_bytes' and file_kind = 'text' then ['ENCODING_INVALID_BYTES']
            -- XML 1.0, section 4.3.3: such bytes are a fatal error.
            when kind = 'invalid_bytes' then ['ENCODING_INVALID_BYTES', 'SCHEMA_INVALID', 'XML_MALFORMED']
            else ['SCHEMA_INVALID']
        end) as code
    from gathered

)

select
    audit_id,
    sitemap_id,
    code,
    earliest.detail || if(fault_count > 1, format(' This is the first of {:,} such faults.', fault_count), '')
        as message,
    earliest.excerpt,
    earliest.line,
    earliest."column",
    element_name as part,
    coalesce(element_name, namespace, kind) as detail
from coded

union all by name
select
    audit_id,
    sitemap_id,
    'PROTOCOL_TEXT_BLANK_LINE' as code,
    detail as message,
    line
from faults
where kind = 'blank_line'
