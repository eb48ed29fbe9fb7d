-- What the checks of the URLs that we may fetch came to, per file and (without a sitemap_id) per site.

with page_checks as (

    select * from {{ ref('int_page_checks') }}

),

listed_urls as (

    select * from {{ ref('int_listed_urls') }}
    where url_key is not null

),

forbidden as (

    select * from {{ ref('stg_robots_matches') }}
    where is_forbidden

),

-- An audit that checked no page is left out, which spares a pass over all its entries.
audits as (

    select
        audit_id,
        own_hosts,
        include,
        exclude || list_transform(
            list_filter(ignore, lambda i: lower(i.code) = 'high_error_rate' and i.prefix is not null),
            lambda i: i.prefix
        ) as left_out
    from {{ ref('stg_audits') }}
    where audit_id in (select page_checks.audit_id from page_checks)

),

origins as (

    select distinct
        listed_urls.audit_id,
        listed_urls.origin
    from listed_urls
    semi join audits on listed_urls.audit_id = audits.audit_id

),

scopes as (

    select
        origins.*,
        audits.include,
        audits.left_out
    from origins
    inner join audits on origins.audit_id = audits.audit_id
    where
        audits.own_hosts is null
        or list_contains(audits.own_hosts, regexp_replace(origins.origin, '^https?://|:\d+$', '', 'g'))

),

population as (

    select
        listed_urls.audit_id,
        listed_urls.sitemap_id,
        listed_urls.url_key
    from listed_urls
    inner join scopes on listed_urls.audit_id = scopes.audit_id and listed_urls.origin = scopes.origin
    anti join forbidden on listed_urls.audit_id = forbidden.audit_id and listed_urls.url_key = forbidden.url_key
    where
        (len(scopes.include) = 0 or {{ has_prefix('listed_urls', 'scopes.include') }})
        and (len(scopes.left_out) = 0 or not {{ has_prefix('listed_urls', 'scopes.left_out') }})

),

-- Hashes keep ten million URLs within memory. At 64 bits a collision is too rare to move a rate.
members as (

    select
        population.audit_id,
        population.sitemap_id,
        hash(population.url_key) as url_hash,
        page_checks.is_conclusive,
        page_checks.is_conclusive and not page_checks.is_ok as is_failure,
        page_checks.selection = 'panel' as is_panel
    from population
    left join page_checks on population.audit_id = page_checks.audit_id and population.url_key = page_checks.url_key

)

select
    audit_id,
    sitemap_id,
    count(distinct url_hash) as urls,
    count(distinct url_hash) filter (is_conclusive) as checks,
    count(distinct url_hash) filter (is_failure) as failures,
    count(distinct url_hash) filter (is_conclusive and is_panel) as panel_checks,
    count(distinct url_hash) filter (is_failure and is_panel) as panel_failures
from members
group by grouping sets ((audit_id, sitemap_id), (audit_id))
