-- Where each page of a site's latest audit stands among the links that were read: how many pages link to it, and how
-- many clicks it is from the home page. A link to a URL that redirects also counts for the page at its end.

{{ config(materialized='ephemeral') }}

with recursive audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

moves as (

    select
        audit_id,
        url_key,
        final_key
    from {{ ref('int_page_checks') }}
    where final_key <> url_key

),

written as (

    select
        audit_id,
        url_key,
        unnest(list_transform(links, lambda l: l.url_key)) as target_key
    from {{ ref('int_page_contents') }}
    where audit_id in (select audits.audit_id from audits)

),

-- Pages are numbers here, because a large site has millions of links.
targets as materialized (

    select
        written.audit_id,
        {{ text_hash('written.url_key') }} as id,
        list_distinct(
            list({{ text_hash('written.target_key') }})
            || coalesce(list({{ text_hash('moves.final_key') }}) filter (moves.final_key is not null), [])
        ) as target_ids
    from written
    left join moves on written.audit_id = moves.audit_id and written.target_key = moves.url_key
    group by all

),

-- Breadth first. Each row has the pages that are `depth` clicks away, and all that have been reached so far.
walk as (

    select
        audit_id,
        0 as depth,
        list_transform(list_filter(key_pages, lambda k: k.is_home), lambda k: {{ text_hash('k.url_key') }}) as ids,
        ids as reached_ids
    from audits
    union all
    (
        with farthest as (
            select
                audit_id,
                depth,
                unnest(ids) as id
            from walk
        ),

        met as (
            select
                audit_id,
                depth,
                unnest(reached_ids) as id,
                true as was_reached
            from walk
            union all
            select
                farthest.audit_id,
                farthest.depth,
                unnest(targets.target_ids) as id,
                false as was_reached
            from farthest
            inner join targets on farthest.audit_id = targets.audit_id and farthest.id = targets.id
        ),

        pages as (
            select
                audit_id,
                depth,
                id,
                bool_or(was_reached) as was_reached
            from met
            group by all
        )

        select
            audit_id,
            depth + 1 as depth,
            list(id) filter (not was_reached) as ids,
            list(id) as reached_ids
        from pages
        group by audit_id, pages.depth
        having not bool_and(was_reached)
    )

),

facts as (

    select
        audit_id,
        unnest(ids) as id,
        depth
    from walk
    union all by name
    select
        audit_id,
        unnest(list_filter(target_ids, lambda target: target <> id)) as id,
        1 as inlink_count
    from targets

)

select
    audit_id,
    id as url_hash,
    min(depth)::bigint as depth,
    count(inlink_count) as inlink_count
from facts
group by all
