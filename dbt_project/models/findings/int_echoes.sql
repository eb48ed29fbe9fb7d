-- What each echo takes from its source. A source may be an echo too: a page's 404 follows from its redirect, which
-- follows from the wrong host. The first of such a chain names the cause, and accepting any link accepts what follows.

{{ config(materialized='ephemeral') }}

with links as (

    select * from {{ ref('int_echo_links') }}

),

chains as (

    select
        links.sameness,
        links.is_counted,
        unnest([links.source_sameness, above.source_sameness, topmost.source_sameness]) as source_sameness,
        unnest([1, 2, 3]) as distance
    from links
    left join links as above on links.source_sameness = above.sameness
    left join links as topmost on above.source_sameness = topmost.sameness

),

sources as (

    select
        results.sameness,
        results.code,
        results.pattern,
        if(results.may_split, results.url_key, null) as split_key,
        chosen.severity,
        {{ acceptance('acceptances.entries', 'results.code', 'results.url', 'results.url_key') }} as acceptance
    from {{ ref('int_placed_results') }} as results
    semi join links on results.sameness = links.source_sameness
    inner join {{ ref('int_acceptances') }} as acceptances on results.audit_id = acceptances.audit_id
    left join {{ ref('int_chosen_severities') }} as chosen
        on results.audit_id = chosen.audit_id and results.code = chosen.code

),

summed_pages as (

    select
        links.source_sameness,
        {{ acceptance('acceptances.entries', 'results.code', 'results.url', 'results.url_key') }} as acceptance
    from links
    semi join sources on links.source_sameness = sources.sameness and sources.code = 'SITE_NOT_INDEXABLE'
    inner join {{ ref('int_placed_results') }} as results on links.sameness = results.sameness
    inner join {{ ref('int_acceptances') }} as acceptances on results.audit_id = acceptances.audit_id
    where links.is_counted

)

select
    chains.sameness,
    arg_max(
        {
            'code': sources.code,
            'pattern': sources.pattern,
            'split_key': sources.split_key,
            'is_ignored': sources.acceptance is not null,
            'is_counted': chains.is_counted
        },
        chains.distance
    ) as source,
    arg_min(sources.severity, chains.distance) as chosen_severity,
    arg_min(sources.acceptance, chains.distance) as acceptance
from chains
inner join sources on chains.source_sameness = sources.sameness
group by chains.sameness

-- That a site cannot be indexed only sums up its pages, so it is accepted when they all are.
union all by name
select
    source_sameness as sameness,
    min(acceptance) as acceptance
from summed_pages
group by source_sameness
having count(acceptance) = count(*)
