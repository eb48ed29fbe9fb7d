-- Pages that are given more than one language by the alternates of one file.

{{ config(materialized='ephemeral') }}
{{ needs_rows('urls where alternates is not null') }}

with links as not materialized (

    select * from {{ ref('int_alternate_links') }}

),

files as (

    select
        sources.audit_id,
        sources.sitemap_id,
        audits.ruleset,
        hash(sources.audit_id, sources.sitemap_id) as file_hash
    from {{ ref('stg_sources') }} as sources
    inner join {{ ref('stg_audits') }} as audits on sources.audit_id = audits.audit_id

),

languages as (

    select
        links.file_hash,
        links.target_hash,
        -- One page may serve a language and a region, such as en and en-US. Google lets it serve several regions.
        hash(split_part(links.language, '-', 1)) as language_hash,
        case when files.ruleset <> 'google' and contains(links.language, '-') then hash(links.language) end
            as region_hash
    from links
    inner join files on links.file_hash = files.file_hash
    where links.language is not null

),

disputed as (

    select
        file_hash,
        target_hash
    from languages
    group by all
    having min(language_hash) <> max(language_hash) or min(region_hash) <> max(region_hash)

),

disputed_links as (

    select
        links.*,
        files.audit_id,
        files.sitemap_id,
        coalesce(links.spelling, links.href_key) as href
    from links
    inner join files on links.file_hash = files.file_hash
    semi join disputed on links.file_hash = disputed.file_hash and links.target_hash = disputed.target_hash

)

select
    audit_id,
    sitemap_id,
    min(href) as url,
    min(href_key) as url_key,
    'HREFLANG_INCONSISTENT_LANGUAGE' as code,
    format('{} is given the languages {}.', min(href), string_agg(distinct language, ', ' order by language))
        as message,
    min(href) as excerpt,
    list(distinct {{ hreflang_token('language') }}) as link_values,
    min(line)::bigint as line
from disputed_links
group by audit_id, sitemap_id, target_hash
