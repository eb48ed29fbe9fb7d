-- Tracks each finding over time, as episodes. An episode runs from the audit that first reports a finding to the audit
-- that proves it gone. The model outputs only the episodes that this build starts, changes or ends.
--
-- Example: a page answers 404 on Monday, is not in Tuesday's sample, answers 200 on Wednesday and 404 on Thursday. The
-- first episode is `open` on Monday, `not_rechecked` on Tuesday and `resolved` on Wednesday. Thursday starts a second.
--
-- `sightings` has a row for each audit that had the finding, and one for each stored, unresolved episode. `absences`
-- has the audits between two sightings, and `resolutions` picks the first of them that really checked the subject
-- again. A remembered finding keeps its episode going, under the current settings, but does not advance `last_seen_at`.

{{ config(materialized='incremental', unique_key=['site_id', 'finding_id', 'first_seen_at']) }}

{% set details %}
    episodes.last_seen_at, episodes.url, episodes.severity, episodes.is_ignored, episodes.message, episodes.sitemap_id,
    episodes.recheck, episodes.cause_id
{% endset %}

with audits as (

    select * from {{ ref('int_new_audits') }}

),

findings as (

    select * from {{ ref('int_caused_findings') }}
    -- What a blanket answer raises on a page is no event in that page's history.
    where severity <> 'info' and not is_blanket_echo

),

listed_urls as (

    select * from {{ ref('int_listed_urls') }}

),

files as (

    select * from {{ ref('int_sitemap_files') }}

),

answered_pages as (

    select * from {{ ref('int_page_checks') }}
    where not is_outage

),

decided_origins as (

    select * from {{ ref('int_robots_origins') }}
    where is_answered

),

crawls as (

    select * from {{ ref('int_crawls') }}

),

served_to_crawler as (

    {% if has_rows('log_hours') %}
        select
            join_id as audit_id,
            url_key
        from {{ ref('int_engine_urls') }}
        where last_success_at is not null and coalesce(len(failed_at), 0) = 0
    {% else %}
        select
            null::varchar as audit_id,
            null::varchar as url_key
    {% endif %}

),

redated_urls as (

    select * from {{ ref('url_changes') }}
    where change = 'lastmod_changed'

),

sightings as (

    select
        findings.site_id,
        findings.finding_id,
        findings.code,
        findings.url,
        audits.started_at as seen_at,
        audits.started_at as first_seen_at,
        case when not findings.is_remembered then audits.started_at end as last_seen_at,
        findings.is_remembered,
        null::ubigint as stored_hash,
        findings.severity,
        findings.is_ignored,
        findings.message,
        findings.subject_type,
        findings.url_key,
        findings.sitemap_id,
        findings.recheck,
        findings.cause_id
    from findings
    inner join audits on findings.audit_id = audits.audit_id

    {% if is_incremental() %}
        union all by name

        select
            episodes.* exclude (resolved_at, state, resolution, changed_setting),
            episodes.last_seen_at as seen_at,
            episodes.state = 'not_rechecked' as is_remembered,
            hash(episodes.state, {{ details }}) as stored_hash
        from {{ this }} as episodes
        inner join audits on episodes.site_id = audits.site_id and audits.is_earliest
        -- The episodes that were unresolved before this build's audits, even if those audits were built once already.
        where
            episodes.first_seen_at < audits.started_at
            and coalesce(episodes.resolved_at, 'infinity') >= audits.started_at
    {% endif %}

),

-- Keep one sighting per finding and audit. A page that two files list has its finding twice.
spans as materialized (

    select
        *,
        stored_hash is not null as is_stored,
        lead(seen_at) over by_time as next_seen_at
    from sightings
    window
        by_time as (
            partition by site_id, finding_id
            order by seen_at, is_stored, sitemap_id, url, severity, cause_id, message
        )
    qualify next_seen_at is distinct from seen_at

),

absences as materialized (

    select
        spans.* exclude (message),
        audits.audit_id,
        audits.started_at,
        audits.is_complete,
        audits.shows_removals,
        audits.checks_robots,
        spans.subject_type = 'page-url' as is_about_page,
        regexp_replace(coalesce(spans.url_key, spans.url), '^(\w+://)(?:[^/]*@)?([^/?#]*).*', '\1\2') as origin
    from spans
    inner join audits
        on
            spans.site_id = audits.site_id
            and spans.seen_at < audits.started_at
            and coalesce(spans.next_seen_at, 'infinity') > audits.started_at

),

still_listed as (

    select distinct
        listed_urls.audit_id,
        listed_urls.url_key
    from listed_urls
    semi join absences
        on
            listed_urls.audit_id = absences.audit_id
            and listed_urls.url_key = absences.url_key
            and absences.is_about_page

),

evidence as (

    select
        absences.*,
        still_listed.url_key is not null as is_listed,
        files.is_read and files.is_whole as is_file_read,
        absences.sitemap_id is not null and files.sitemap_id is null and absences.is_complete as is_file_gone,
        -- The child of an index that is down was not matched against robots.txt.
        absences.sitemap_id is null or absences.is_complete or files.is_read as is_met,
        answered_pages.url_key is not null as is_answered,
        answered_pages.is_compared,
        redated_urls.url_key is not null and codes.lastmod_fault = 'stale' as is_stale_date_moved,
        decided_origins.origin is not null and absences.checks_robots as is_origin_decided,
        served_to_crawler.url_key is not null as is_served_to_crawler,
        crawls.proves_orphans as is_crawl_whole,
        repairs.url_key is not null as is_repaired,
        -- What is said of the site's pages as a whole cannot be disproved while they are out of reach.
        outages.audit_id is not null and codes.needs in ('page_answer', 'indexability', 'media') as is_out_of_reach
    from absences
    left join still_listed on absences.audit_id = still_listed.audit_id and absences.url_key = still_listed.url_key
    left join files on absences.audit_id = files.audit_id and absences.sitemap_id = files.sitemap_id
    left join answered_pages
        on absences.audit_id = answered_pages.audit_id and absences.url_key = answered_pages.url_key
    left join redated_urls on absences.audit_id = redated_urls.audit_id and absences.url_key = redated_urls.url_key
    left join decided_origins
        on absences.audit_id = decided_origins.audit_id and absences.origin = decided_origins.origin
    left join served_to_crawler
        on absences.audit_id = served_to_crawler.audit_id and absences.url_key = served_to_crawler.url_key
    left join crawls on absences.audit_id = crawls.audit_id
    left join {{ ref('int_outages') }} as outages on absences.audit_id = outages.audit_id
    left join {{ ref('stg_finding_codes') }} as codes on absences.code = codes.code
    left join {{ ref('int_crawl_repairs') }} as repairs
        on absences.audit_id = repairs.audit_id and absences.url_key = repairs.url_key and codes.needs = repairs.needs

),

-- A finding is not resolved merely by being absent. Its subject must have been checked again, in the way that its
-- `recheck` names, or its URL must be missing from a complete audit.
resolutions as (

    select
        site_id,
        finding_id,
        seen_at,
        min(started_at) as resolved_at,
        -- Whether the audit that resolved it may not have seen its subject at all.
        arg_min(case
            when recheck in ('site', 'crawl') then true
            when recheck in ('unlisted', 'version') then not is_answered
            when is_about_page then not is_listed
            else coalesce(is_file_gone, false)
        end, started_at) as is_out_of_view
    from evidence
    where
        case recheck
            when 'file' then is_file_read or is_complete
            when 'page' then is_answered and is_listed
            when 'lastmod' then (is_answered and is_listed and is_compared) or is_stale_date_moved
            when 'robots'
                then if(is_about_page, is_origin_decided and is_listed, (is_origin_decided and is_met) or is_file_gone)
            when 'crawler' then is_served_to_crawler or is_file_gone
            when 'crawl' then is_crawl_whole
            when 'unlisted' then is_listed or (is_answered and is_complete) or is_crawl_whole or is_repaired
            else shows_removals and not is_out_of_reach
        end
        or (is_about_page and recheck <> 'unlisted' and shows_removals and not is_listed)
    group by all

),

judged as (

    select
        spans.*,
        resolutions.resolved_at,
        resolutions.is_out_of_view
    from spans
    left join resolutions
        on
            spans.site_id = resolutions.site_id
            and spans.finding_id = resolutions.finding_id
            and spans.seen_at = resolutions.seen_at

),

numbered as (

    select
        *,
        count(resolved_at) over (
            partition by site_id, finding_id order by seen_at rows between unbounded preceding and 1 preceding
        ) as episode
    from judged

),

-- The final select keeps the last sighting of each episode, which gives its message and severity.
episodes as (

    select
        * replace (
            min(first_seen_at) over whole as first_seen_at,
            coalesce(max(last_seen_at) over whole, min(first_seen_at) over whole) as last_seen_at,
            max(stored_hash) over whole as stored_hash
        )
    from numbered
    window whole as (partition by site_id, finding_id, episode)

),

-- The episodes whose end is explained by a setting that changed after their last sighting. A setting that can only take
-- the subject out of the audit explains nothing if the subject was seen.
reconfigured as (

    select
        episodes.site_id,
        episodes.finding_id,
        episodes.resolved_at,
        min(changes.setting) as setting
    from episodes
    inner join {{ ref('setting_changes') }} as changes
        on
            episodes.site_id = changes.site_id
            and episodes.last_seen_at < changes.changed_at
            and episodes.resolved_at >= changes.changed_at
    where
        list_contains(changes.codes, episodes.code)
        or (list_contains(changes.rechecks, episodes.recheck) and episodes.is_out_of_view)
    group by all

),

-- A finding that the settings lower to `info` is no longer tracked, though it is still there.
lowered as (

    select distinct
        notes.finding_id,
        audits.started_at
    from {{ ref('int_findings') }} as notes
    semi join resolutions on notes.finding_id = resolutions.finding_id
    inner join audits on notes.audit_id = audits.audit_id
    where notes.severity = 'info'

)

select
    episodes.site_id,
    episodes.finding_id,
    episodes.code,
    episodes.url,
    episodes.first_seen_at,
    episodes.last_seen_at,
    episodes.resolved_at,
    case
        when episodes.resolved_at is not null then 'resolved'
        when episodes.seen_at = audits.last_started_at and not episodes.is_remembered then 'open'
        else 'not_rechecked'
    end as state,
    episodes.severity,
    episodes.is_ignored,
    episodes.message,
    episodes.subject_type,
    episodes.url_key,
    episodes.sitemap_id,
    episodes.recheck,
    episodes.cause_id,
    case
        when episodes.resolved_at is null then null
        when codes.is_event then 'event'
        -- A lost URL or a regression that has only grown old was not fixed.
        when
            codes.expires and episodes.resolved_at >= episodes.first_seen_at + to_hours(24 * {{ var('incident_days') }})
            then 'event'
        when reconfigured.site_id is not null or lowered.finding_id is not null then 'reconfigured'
        else 'fixed'
    end as resolution,
    if(resolution = 'reconfigured', coalesce(reconfigured.setting, 'severity'), null) as changed_setting
from episodes
inner join audits on episodes.site_id = audits.site_id and audits.is_earliest
left join {{ ref('stg_finding_codes') }} as codes on episodes.code = codes.code
left join reconfigured
    on
        episodes.site_id = reconfigured.site_id
        and episodes.finding_id = reconfigured.finding_id
        and episodes.resolved_at = reconfigured.resolved_at
left join lowered on episodes.finding_id = lowered.finding_id and episodes.resolved_at = lowered.started_at
where
    (episodes.resolved_at is not null or episodes.next_seen_at is null)
    and hash(state, {{ details }}) is distinct from episodes.stored_hash
