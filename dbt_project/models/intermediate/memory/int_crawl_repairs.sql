-- The findings of the last crawl that a recheck has disproved, by URL and by what their code `needs`. A recheck follows
-- no links, so it keeps all others.

{{ config(materialized='ephemeral') }}

{% if has_rows('audits', 'is_recheck') %}
    with rechecks as (

        select * from {{ ref('stg_audits') }}
        where is_recheck

    ),

    -- These include the links of the pages that were not fetched again.
    links as (

        select
            contents.audit_id,
            unnest(contents.links).url_key as url_key
        from {{ ref('stg_contents') }} as contents
        semi join rechecks on contents.audit_id = rechecks.audit_id

    )

    select
        changes.audit_id,
        changes.url_key,
        unnest(['crawl', 'links', 'followed_links']) as needs
    from {{ ref('url_changes') }} as changes
    semi join rechecks on changes.audit_id = rechecks.audit_id
    where changes.change <> 'lastmod_changed'

    union

    -- A broken link is mended when its target works, or no page links to it any more.
    select
        targets.audit_id,
        targets.url_key,
        'followed_links' as needs
    from {{ ref('int_page_states') }} as targets
    semi join rechecks on targets.audit_id = rechecks.audit_id
    anti join {{ ref('int_outages') }} as outages on targets.audit_id = outages.audit_id
    where
        targets.error_class is null
        or (targets.audit_id, targets.url_key) not in (select (links.audit_id, links.url_key) from links)
{% else %}
    select
        null::varchar as audit_id,
        null::varchar as url_key,
        null::varchar as needs
{% endif %}
