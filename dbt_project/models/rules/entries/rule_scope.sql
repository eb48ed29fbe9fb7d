-- Pages and children that lie outside what their file may list.

with entries as (

    select * from {{ ref('stg_entries') }}

),

files as (

    select
        *,
        regexp_replace(served_key, '^(https?://)(?:[^/]*@)?([^/]*).*', '\1\2') as file_origin,
        regexp_extract(served_key, '^https?://[^/]*([^?]*/)', 1) as directory,
        file_origin || directory as scope
    from {{ ref('int_source_contexts') }}
    where served_key is not null

),

suspects as (

    select
        entries.*,
        files.scope,
        files.file_origin,
        entries.kind = 'index' as is_child,
        entries.origin <> files.file_origin as is_foreign,
        not starts_with(regexp_replace(entries.url_key, '^https?://[^/]*', ''), files.directory) as is_outside,
        files.ruleset = 'google' as is_google,
        is_google and files.submission_channel = 'search_console_api' as is_submitted,
        is_google and files.authority_evidence = 'target_host_robots_reference'
        or (
            is_submitted and files.authority_evidence = 'verified_property_set'
            and entries.origin is not distinct from files.property_origin
        ) as is_authorized
    from entries
    inner join files on entries.audit_id = files.audit_id and entries.sitemap_id = files.sitemap_id
    where not starts_with(entries.url_key, files.scope)

)

select
    audit_id,
    sitemap_id,
    position,
    url,
    url_key,
    if(is_child, 'INDEX_CHILD_OUT_OF_SCOPE', 'PROTOCOL_URL_OUT_OF_SCOPE') as code,
    if(
        is_foreign,
        url || ' is not on ' || file_origin || ', which serves the file that lists it.',
        url || ' is not below ' || scope || ', the directory of the file that lists it.'
    ) as message,
    url as excerpt,
    coalesce(loc_line, line) as line
from suspects
where if(
    is_child,
    is_foreign or (is_outside and is_google),
    (is_foreign or (is_outside and not is_submitted)) and not is_authorized
)
