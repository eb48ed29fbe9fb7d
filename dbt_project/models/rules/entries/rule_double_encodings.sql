-- Entries whose URL was percent-encoded or XML-escaped twice. A file can really be named so, so an entry is not
-- reported if its page or sitemap works as written.

{{ config(materialized='ephemeral') }}
{{ needs_rows("urls where regexp_matches(url, '%25|&(amp|#)')") }}

-- The cheap test stands in a `case`, because DuckDB may evaluate the conditions of a `where` in any order.
with suspects as (

    select
        *,
        case when {{ may_be_encoded_twice('url') }} then {{ encoded_once('url') }} end as meant_url
    from {{ ref('stg_entries') }}

),

working as (

    select
        audit_id,
        coalesce(requested_key, served_key) as url_key
    from {{ ref('stg_sources') }}
    where state = 'read' and not regexp_matches(url_key, '{{ escaped_ampersand() }}')
    {% if has_rows('pages') %}
        union all
        -- This includes earlier checks, so that a sample or an outage does not raise the finding anew.
        select
            audit_id,
            url_key
        from {{ ref('int_known_pages') }}
        where {{ works_as_written('url', 'page_state') }}
    {% endif %}

)

select
    suspects.audit_id,
    suspects.sitemap_id,
    suspects.position,
    suspects.url,
    suspects.url_key,
    'URL_DOUBLE_ENCODED' as code,
    format('{} is encoded twice. Encoded once, it is {}.', suspects.url, suspects.meant_url) as message,
    suspects.url as excerpt,
    [regexp_replace(suspects.meant_url, '^https?://[^/]*', '')] as link_values,
    coalesce(suspects.loc_line, suspects.line) as line
from suspects
anti join working on suspects.audit_id = working.audit_id and suspects.url_key = working.url_key
where suspects.meant_url <> suspects.url
