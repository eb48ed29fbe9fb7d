with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

causes as (

    {% if has_rows('coverage', "mode = 'sample' or partial_run") %}
        select
            counted.*,
            estimates.estimated_url_count
        from {{ ref('int_causes') }} as counted
        left join {{ ref('int_cause_estimates') }} as estimates
            on counted.audit_id = estimates.audit_id and counted.cause_id = estimates.cause_id
    {% else %}
        select
            *,
            null::bigint as estimated_url_count
        from {{ ref('int_causes') }}
    {% endif %}

),

stakes as (

    {% if has_rows('log_hours') or has_rows('console_reports') %}
        select * from {{ ref('int_cause_stakes') }}
    {% else %}
        select
            null::varchar as audit_id,
            null::varchar as cause_id,
            null::bigint as clicks,
            null::bigint as crawler_requests
    {% endif %}

),

unlisted as (

    {% if has_rows('coverage', 'follows_links') %}
        select * from {{ ref('int_unlisted_reasons') }}
    {% else %}
        select
            null::varchar as audit_id,
            null::varchar as cause_id,
            null::varchar as reasons
    {% endif %}

),

-- An error in a whole file puts all its URLs at risk, though the finding names only the file. Rank such a cause by the
-- number of URLs in the file.
reaches as (

    select
        findings.audit_id,
        findings.cause_id,
        max(files.listed_count) as url_count
    from {{ ref('int_caused_findings') }} as findings
    inner join {{ ref('int_sitemap_files') }} as files
        on findings.audit_id = files.audit_id and findings.sitemap_id = files.sitemap_id
    where findings.population is null and not findings.is_echo and findings.subject_type in ('source', 'document')
    group by all

)

{% if has_rows('audits', 'not is_first') %}
    -- The last complete audit in which each cause was absent. `first_seen_at` is its first appearance after that.
    -- Incomplete audits are skipped, because the cause may have been in a sitemap that they could not read.
    , absences as (  -- noqa: LT04

        select
            causes.site_id,
            causes.cause_id,
            max(earlier.started_at) as absent_at
        from causes
        semi join audits on causes.audit_id = audits.audit_id
        inner join {{ ref('audits') }} as earlier on causes.site_id = earlier.site_id and earlier.shows_removals
        anti join {{ ref('cause_history') }} as history
            on earlier.audit_id = history.audit_id and causes.cause_id = history.cause_id
        group by all

    ),

    beginnings as (

        select
            history.site_id,
            history.cause_id,
            min(history.started_at) as first_seen_at
        from {{ ref('cause_history') }} as history
        left join absences on history.site_id = absences.site_id and history.cause_id = absences.cause_id
        where coalesce(history.started_at > absences.absent_at, true)
        group by all

    )
{% endif %}

select
    causes.cause_id,
    row_number() over (
        partition by causes.audit_id
        order by
            causes.is_ignored,
            not causes.ranks_first,
            -- When no URL could be read, the reason comes before what is remembered of the pages.
            audits.distinct_url_count = 0 and causes.population is not null,
            {{ severity_order('causes.severity') }},
            -- A fault of the whole site comes first, and then an incident, before the faults of some pages.
            case
                when causes.severity = 'info' then 3
                when causes.example.subject_type = 'report' and not causes.is_event then 1
                when causes.pattern = '/' and causes.population = 'checked' and causes.severity <> 'warning' then 1
                else if(causes.is_incident, 2, 3)
            end,
            coalesce(stakes.clicks, 0) desc,
            coalesce(stakes.crawler_requests, 0) desc,
            greatest(
                causes.url_count,
                causes.estimated_url_count,
                if(causes.severity in ('fatal', 'error'), reaches.url_count, null)
            ) desc,
            causes.code,
            causes.pattern
    ) as rank,
    causes.code,
    causes.severity,
    causes.title,
    concat(texts.explanation, unlisted.reasons, case
        when causes.estimated_url_count > causes.url_count
            then format(
                ' From a random sample, an estimated {:,} listed URLs have it in all.', causes.estimated_url_count
            )
    end) as explanation,
    causes.pattern,
    causes.url_count,
    causes.estimated_url_count,
    causes.finding_count,
    causes.examples,
    texts.fix,
    causes.is_ignored,
    causes.ignore_reason,
    {% if has_rows('audits', 'not is_first') %}
        coalesce(beginnings.first_seen_at, audits.started_at) as first_seen_at,
    {% else %}
        audits.started_at as first_seen_at,
    {% endif %}
    causes.site_id,
    causes.audit_id,
    stakes.clicks,
    stakes.crawler_requests
from causes
inner join audits on causes.audit_id = audits.audit_id
inner join {{ ref('int_cause_texts') }} as texts
    on causes.audit_id = texts.audit_id and causes.cause_id = texts.cause_id
left join unlisted on causes.audit_id = unlisted.audit_id and causes.cause_id = unlisted.cause_id
left join stakes on causes.audit_id = stakes.audit_id and causes.cause_id = stakes.cause_id
left join reaches on causes.audit_id = reaches.audit_id and causes.cause_id = reaches.cause_id
{% if has_rows('audits', 'not is_first') %}
    left join beginnings on causes.site_id = beginnings.site_id and causes.cause_id = beginnings.cause_id
{% endif %}
order by causes.site_id, rank
