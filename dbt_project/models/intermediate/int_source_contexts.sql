-- How findings name each file, and the ruleset context in which it is judged.

{{ config(materialized='table') }}

with sources as (

    select * from {{ ref('stg_sources') }}

),

audits as (

    select * from {{ ref('stg_audits') }}

),

contexts as (

    select
        sources.site_id,
        sources.audit_id,
        sources.sitemap_id,
        sources.top_sitemap_id,
        sources.kind,
        sources.final_url,
        sources.served_key,
        audits.ruleset,
        sources.provenance = 'archive-member' as is_member,
        -- An index's child inherits nothing.
        sources.provenance = 'child-of-index' as is_child,
        if(is_child, 'absent', audits.submission_channel) as submission_channel,
        case
            when is_child then 'index_child'
            when is_member then 'archive_derived'
            else audits.discovery_provenance
        end as discovery_provenance,
        if(is_child, null, audits.property_scope) as property_scope,
        if(is_child, null, audits.property_origin) as property_origin,
        if(is_child, 'absent', audits.authority_evidence) as authority_evidence,
        {{ subject_ref("regexp_replace(sources.final_url, '(?i)^(https?://[^#]*)#.*', '\\1')") }} as file_ref
    from sources
    inner join audits on sources.audit_id = audits.audit_id

)

select
    * exclude (top_sitemap_id, is_child),
    {{ ruleset_context() }} as context,
    max(file_ref) filter (sitemap_id = top_sitemap_id) over (partition by audit_id, top_sitemap_id) as top_ref
from contexts
