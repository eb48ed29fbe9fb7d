{{ config(materialized='incremental', unique_key='audit_id') }}

with audits as (

    select * from {{ ref('stg_audits') }}
    where is_new

),

listings as (

    select
        audit_id,
        sum(listed_count)::bigint as url_count
    from {{ ref('int_sitemap_files') }}
    group by all

),

findings as (

    select
        audit_id,
        count(*) filter (severity = 'fatal') as fatal_count,
        count(*) filter (severity = 'error') as error_count,
        count(*) filter (severity = 'warning') as warning_count,
        count(*) filter (severity = 'info') as info_count
    from {{ ref('int_findings') }}
    where not is_ignored
    group by all

),

settings as (

    select
        site_id,
        audit_id,
        started_at,
        settings_hash,
        former_settings_hash,
        setting_hashes
    from audits

    {% if is_incremental() %}
        union all by name

        select
            stored.site_id,
            stored.audit_id,
            stored.started_at,
            stored.settings_hash,
            stored.setting_hashes
        from {{ this }} as stored
        anti join audits on stored.audit_id = audits.audit_id
        where stored.site_id in (select built.site_id from audits as built)
    {% endif %}

),

-- An audit of format 2 has only one hash for all settings, so a change that involves one is `unknown`.
setting_changes as (

    select
        audit_id,
        lag(setting_hashes) over by_time as earlier_hashes,
        case
            when earlier_hashes is not null and setting_hashes is not null
                then list_sort(list_distinct(list_transform(
                    list_filter(
                        earlier_hashes || setting_hashes,
                        lambda s: list_contains(earlier_hashes, s) <> list_contains(setting_hashes, s)
                    ),
                    lambda s: s.name
                )))
            when lag(settings_hash) over by_time not in (settings_hash, coalesce(former_settings_hash, settings_hash))
                then ['unknown']
            else []
        end as changed_settings
    from settings
    window by_time as (partition by site_id order by started_at)

)

select
    audits.site_id,
    audits.audit_id,
    audits.started_at,
    audits.finished_at,
    audits.is_complete,
    coalesce(listings.url_count, 0) as url_count,
    audits.distinct_url_count,
    coalesce(findings.fatal_count, 0) as fatal_count,
    coalesce(findings.error_count, 0) as error_count,
    coalesce(findings.warning_count, 0) as warning_count,
    coalesce(findings.info_count, 0) as info_count,
    audits.own_hosts,
    audits.settings_hash,
    {{ without_passwords('audits.listing_doubt') }} as listing_doubt,
    audits.setting_hashes,
    setting_changes.changed_settings,
    audits.shows_removals
from audits
inner join setting_changes on audits.audit_id = setting_changes.audit_id
left join listings on audits.audit_id = listings.audit_id
left join findings on audits.audit_id = findings.audit_id
order by audits.started_at, audits.site_id
