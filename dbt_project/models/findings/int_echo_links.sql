-- Links each echo to its source. An echo is a finding that only follows from another finding, its source. The seed
-- `echoes` lists the pairs of codes, and what the two findings must have in common (the `link`).
--
-- Example: /old redirects to /gone, which answers 404. That gives PAGE_STATUS_REDIRECT and PAGE_STATUS_ERROR, both with
-- the `url_key` of /old. The seed pairs those codes with the link `page`, so the 404 is an echo of the redirect.
--
-- There can be millions of rows, so both sides hash the pair and their shared value into one `link_hash` to join on.

{{ config(materialized='ephemeral') }}

{% set pair = 'pairs.audit_id, pairs.echo_code, pairs.is_echo_remembered, pairs.link' %}

with results as not materialized (

    select * from {{ ref('int_placed_results') }}

),

pairs as (

    select * from {{ ref('int_echo_pairs') }}

),

possible_sources as (

    select
        results.id_hash,
        case
            when pairs.link in ('page', 'target') then coalesce(results.url_key, results.url)
            when pairs.link = 'path' then regexp_replace(results.url_key, '^https?://[^/]*', '')
            when pairs.link in ('host', 'named_host') then results.pattern
            when pairs.link = 'file' then results.sitemap_id
            when pairs.link = 'fault' then results.sitemap_id || results.detail
            when pairs.link = 'element' then concat_ws(' ', results.sitemap_id, results.position, pairs.element)
            when pairs.link = 'value' then {{ hreflang_token('results.excerpt') }}
            when pairs.link = 'named' then results.code
            else ''
        end as shared,
        list_transform(
            coalesce(if(pairs.link in ('value', 'path'), results.link_values, null), [shared]),
            lambda one: hash({{ pair }}, {{ text_hash('one') }})
        ) as link_hashes,
        pairs.link,
        -- Under a blanket redirect, a fault at its end echoes the redirect, which names the blanket. Otherwise a named
        -- source comes first. Then one that is not ignored, so that no open fault is hidden.
        row_number() over (
            order by
                pairs.link <> 'page' or results.source_code is null, pairs.link <> 'named',
                results.acceptance is not null, pairs.precedence, hash(results.url), hash(results.finding_id)
        ) as rank
    from results
    inner join pairs on results.audit_id = pairs.audit_id and results.code = pairs.source_code
    where
        coalesce(results.pattern = pairs.source_pattern, true)
        -- What a whole site answers today does not explain what an earlier audit found.
        and not (pairs.is_echo_remembered and results.source_code is not null)

),

echo_codes as (

    select distinct * exclude (source_code, source_pattern, precedence, element) from pairs

),

possible_echoes as (

    select
        results.id_hash,
        false as is_required,
        unnest(list_transform(
            case
                when pairs.link = 'page' then [coalesce(results.url_key, results.url)]
                when pairs.link = 'target' then [results.detail]
                when pairs.link = 'path' then [regexp_replace(results.url_key, '^https?://[^/]*', '')]
                when pairs.link = 'host' then [{{ origin_of('coalesce(results.url_key, results.url)') }}]
                when pairs.link = 'named_host' then [{{ origin_of('results.excerpt') }}]
                when pairs.link = 'file' then [results.sitemap_id]
                when pairs.link = 'fault' then [results.sitemap_id || results.detail]
                when pairs.link = 'value' then coalesce(results.link_values, [{{ hreflang_token('results.excerpt') }}])
                when pairs.link = 'named' then [results.source_code]
                else ['']
            end,
            lambda shared: hash({{ pair }}, {{ text_hash('shared') }})
        )) as link_hash
    from results
    inner join echo_codes as pairs
        on
            results.audit_id = pairs.audit_id
            and results.code = pairs.echo_code
            and results.is_remembered = pairs.is_echo_remembered
    where pairs.link <> 'element'

    {% if has_rows('faults') %}
        -- A schema error covers all of a file's faults in one element, such as every bad <lastmod>. It is an echo only
        -- if each of those faults has a source.
        union all
        select
            results.id_hash,
            true as is_required,
            hash({{ pair }}, {{ text_hash("concat_ws(' ', faults.sitemap_id, faults.position, faults.element)") }})
                as link_hash
        from results
        inner join echo_codes as pairs on results.audit_id = pairs.audit_id and results.code = pairs.echo_code
        inner join {{ ref('stg_faults') }} as faults
            on
                results.audit_id = faults.audit_id
                and results.sitemap_id = faults.sitemap_id
                and results.part = faults.element
        where pairs.link = 'element' and faults.kind = 'schema'
    {% endif %}

),

source_links as (

    select
        id_hash,
        link,
        rank,
        unnest(link_hashes) as link_hash
    from possible_sources

),

sources as (

    select
        link_hash,
        min(rank) as best_rank,
        arg_min(id_hash, rank) as id_hash,
        any_value(link) as link
    from source_links
    group by link_hash

)

select
    echoes.id_hash,
    arg_min(sources.id_hash, sources.best_rank) as source_hash,
    arg_min(sources.link, sources.best_rank) as link
from possible_echoes as echoes
left join sources on echoes.link_hash = sources.link_hash
group by echoes.id_hash
having source_hash is not null and not bool_or(echoes.is_required and sources.link_hash is null)
