-- The settings that fixes may name, for the generator that the home page or over half of the HTML pages show. There is
-- at most one row for a cause: a code has either one row without a pattern, or one for each of some patterns.

{{ config(materialized='ephemeral') }}

{% if has_rows('pages', 'len(generators) > 0') %}
    with shown as (

        select
            pages.audit_id,
            pages.generators,
            bool_or(list_contains(audits.home_keys, pages.url_key)) as has_home,
            count(*) as page_count,
            sum(count(*)) over (partition by pages.audit_id) as html_count
        from {{ ref('stg_pages') }} as pages
        inner join {{ ref('stg_audits') }} as audits on pages.audit_id = audits.audit_id
        where pages.generators is not null
        group by pages.audit_id, pages.generators

    ),

    fixes as (

        select * from {{ ref('generator_fixes') }}

    ),

    known as (

        select distinct generator from fixes

    ),

    -- A plugin may add a tag of its own, and a version follows the name: "WordPress 6.1".
    chosen as (

        select
            shown.audit_id,
            known.generator
        from shown
        inner join known
            on list_bool_or(list_transform(
                shown.generators, lambda g: regexp_matches(g, '(?i)^' || known.generator || '($|[\s!])')
            ))
        group by shown.audit_id, known.generator
        having bool_or(shown.has_home) or sum(shown.page_count) * 2 > any_value(shown.html_count)
        qualify row_number() over (partition by shown.audit_id order by sum(shown.page_count) desc, known.generator) = 1

    )

    select
        chosen.audit_id,
        fixes.code,
        fixes.pattern,
        fixes.fix
    from chosen
    inner join fixes on chosen.generator = fixes.generator
{% else %}
    select
        null::varchar as audit_id,
        null::varchar as code,
        null::varchar as pattern,
        null::varchar as fix
    where false
{% endif %}
