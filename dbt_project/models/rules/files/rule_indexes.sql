-- Children that lead back, are indexes themselves, or were left unread.

with sources as (

    select
        *,
        -- A child that was found in a local folder is known by the address that its index gives.
        if(local_path is null, requested_url, coalesce(served_key, requested_url)) as url
    from {{ ref('stg_sources') }}

),

tree as (

    select * from {{ ref('stg_tree') }}

),

-- A cap leaves many files unread, and is reported at the first.
capped as (

    select * from sources
    where error_class in ('child_budget', 'sitemap_budget', 'url_budget')
    qualify row_number() over (
        partition by audit_id, error_class, if(error_class = 'child_budget', parent_sitemap_id, null) order by ordinal
    ) = 1

),

findings as (

    select
        audit_id,
        sitemap_id,
        url,
        case
            when kind = 'index' then 'SITEMAP_INDEX_NESTED'
            when error_class = 'depth_exceeded' then 'INDEX_DEPTH_EXCEEDED'
            else 'INDEX_CHILD_NOT_READ'
        end as code,
        if(kind = 'index', url || ' is an index, and is listed by another.', url || ' was not read. ' || error)
            as message
    from sources
    where
        provenance = 'child-of-index'
        and ((state = 'read' and kind = 'index') or error_class = 'depth_exceeded'
        -- An entry that is no address has a finding of its own, and names no file.
        or (error_class = 'offline' and requested_key is not null))

    union all
    select
        audit_id,
        parent_sitemap_id as sitemap_id,
        sitemap_url as url,
        'INDEX_CYCLE_DETECTED' as code,
        format('{} lists {}, which is itself or an index above it.', parent_sitemap, sitemap_url) as message
    from tree
    where reason = 'cycle'

    union all
    select
        capped.audit_id,
        if(capped.error_class = 'url_budget', capped.sitemap_id, parents.sitemap_id) as sitemap_id,
        if(capped.error_class = 'url_budget', capped.url, parents.url) as url,
        case capped.error_class
            when 'child_budget' then 'INDEX_CHILD_COUNT_EXCEEDED'
            when 'sitemap_budget' then 'INDEX_TOTAL_SITEMAPS_EXCEEDED'
            else 'INDEX_TOTAL_URLS_EXCEEDED'
        end as code,
        format('Reading stopped at {}. {}', capped.url, capped.error) as message
    from capped
    left join sources as parents on capped.audit_id = parents.audit_id and capped.parent_sitemap_id = parents.sitemap_id

)

select
    *,
    url as excerpt
from findings
