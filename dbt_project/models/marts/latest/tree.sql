with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

tree as (

    select * from {{ ref('stg_tree') }}

)

select
    tree.site_id,
    tree.audit_id,
    tree.depth,
    tree.parent_sitemap,
    tree.sitemap_url,
    tree.page_count,
    tree.gzip,
    tree.status,
    tree.reason,
    tree.provenance,
    tree.sitemap_id,
    tree.ordinal
from tree
semi join audits on tree.audit_id = audits.audit_id
order by tree.site_id, tree.ordinal
