-- The last known version of each page at each audit, whether or not that audit fetched it, and what the page's earlier
-- versions show:
--
-- `worked_until` is when it last stopped being a sound page at its own URL, and `was_sound` says whether it ever ended
-- at one. `was_listed` says whether a sitemap ever listed it, and `had_text` whether it ever showed any.

{{ config(materialized='ephemeral') }}

{% if has_rows('batch', 'not is_latest') %}
    with versions as (
        select
            *,
            max(valid_to) filter (fault is null and redirect_key is null) over earlier as worked_until,
            coalesce(bool_or(fault is null) over earlier, false) as was_sound,
            coalesce(bool_or(is_listed) over earlier, false) as was_listed,
            coalesce(bool_or(text_length > 0) over earlier, false) as had_text
        from {{ ref('page_versions') }}
        where site_id in (select audits.site_id from {{ ref('stg_audits') }} as audits)
        window
            earlier as (
                partition by site_id, url_key order by valid_from rows between unbounded preceding and 1 preceding
            )
    )

    select
        audits.audit_id,
        versions.*,
        -- Whether its fault is recent, and so is likely an accident.
        versions.fault is not null and {{ is_recent('versions.worked_until', 'audits') }} is true as has_broken
    from versions
    inner join {{ ref('stg_audits') }} as audits on versions.site_id = audits.site_id
    where {{ is_remembered_at('versions', 'audits') }}
{% else %}
    select
        * exclude (content),
        content.*,
        false as was_sound,
        false as was_listed,
        false as had_text,
        false as has_broken
    from {{ ref('int_seen_versions') }}
{% endif %}
