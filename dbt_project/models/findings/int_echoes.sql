-- What each echo inherits from its sources: its cause, the team's severity and the `ignore` entry that accepts it.
--
-- A source can itself be an echo, and chains are followed for up to three steps. Example: a sitemap lists the wrong
-- host, so a page redirects, and the redirect ends in a 404. The root of the chain (the wrong host) gives the cause of
-- both others. An `ignore` entry for the redirect also accepts the 404, but not the wrong host.

with links as (

    select * from {{ ref('int_echo_links') }}

),

results as not materialized (

    select * from {{ ref('int_placed_results') }}

),

sources as (

    select distinct source_hash from links

),

chains as (

    select
        sources.source_hash,
        unnest([sources.source_hash, above.source_hash, topmost.source_hash]) as id_hash,
        unnest([1, 2, 3]) as distance
    from sources
    left join links as above on sources.source_hash = above.id_hash
    left join links as topmost on above.source_hash = topmost.id_hash

),

-- With the link `site`, the source only sums up the findings of its pages, so it is accepted when all of those are.
sums as (

    select
        links.source_hash as id_hash,
        min(results.acceptance) as acceptance
    from links
    inner join results on links.id_hash = results.id_hash
    anti join links as above on links.source_hash = above.id_hash
    where links.link = 'site'
    group by links.source_hash
    having count(results.acceptance) = count(*)

),

inherited as (

    select
        chains.source_hash,
        max({
            'distance': chains.distance,
            'code': results.code,
            'pattern': results.pattern,
            'split_key': if(results.may_split, results.url_key, null),
            'is_ignored': results.acceptance is not null
        }) as source,
        arg_min(results.chosen_severity, chains.distance) as chosen_severity,
        arg_min(coalesce(results.acceptance, sums.acceptance), chains.distance) as acceptance
    from chains
    inner join results on chains.id_hash = results.id_hash
    left join sums on chains.id_hash = sums.id_hash
    group by chains.source_hash

)

select
    links.id_hash,
    inherited.* exclude (source_hash),
    -- With these links the source is about a whole file or site, so the cause takes its URLs from the echoes.
    links.link in ('host', 'site', 'named') as is_counted,
    links.link = 'empty_audit' as is_side_effect
from links
inner join inherited on links.source_hash = inherited.source_hash
union all by name
select * from sums
