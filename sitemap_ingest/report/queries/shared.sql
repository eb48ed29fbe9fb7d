-- What several queries count, so that all count it alike. An `id` is the hash of an address in its compared form.

-- The spellings that differ from the compared form.
create or replace temp table aliases as
select
    url,
    min(hash(url_key)) as id
from (select loc as url, url_key from urls union all select url, url_key from pages)
where url <> url_key
group by url;

-- Findings that were assembled by hand have no url, and those of an earlier release no cause.
create or replace temp view placed_findings as
select
    coalesce(aliases.id, hash(coalesce(findings.url, findings.subject_ref))) as id,
    findings.* replace (
        coalesce(findings.url, findings.subject_ref) as url,
        coalesce(findings.cause_id, findings.code) as cause_id,
        findings.is_ignored is true as is_ignored
    )
from findings
left join aliases on findings.url = aliases.url;

-- The addresses behind each failing rule: its URLs, or where it has none, its files or the site.
create or replace temp view rule_failures as
with failures as (

    select rule_id, url, message from trigger_urls
    union all
    select rule_id, subject as url, message from trigger_findings
    anti join trigger_urls using (rule_id)

)

select
    coalesce(aliases.id, hash(failures.url)) as id,
    failures.*
from failures
left join aliases on failures.url = aliases.url;

-- The rule for lastmod says which dates are invalid: `urls.lastmod` also has a value for those that can be guessed.
create or replace temp view entries as
with invalid as (

    select
        url,
        evidence.excerpt,
        bool_and(is_ignored) as is_ignored
    from findings
    where code = 'PROTOCOL_LASTMOD_INVALID'
    group by all

)

select
    hash(coalesce(urls.url_key, urls.loc)) as id,
    urls.* replace (coalesce(urls.state, urls.exclude_reason, if(urls.is_indexable, 'indexable', null)) as state),
    urls.url is not null or (urls.sitemap_id is null and regexp_matches(urls.loc, '^https?://')) as is_url,
    invalid.url is not null or (urls.lastmod is null and urls.lastmod_raw is not null) as is_lastmod_invalid,
    invalid.is_ignored is true as is_lastmod_accepted
from urls
left join invalid on urls.loc = invalid.url and urls.lastmod_raw = invalid.excerpt;

-- One row per listed address, however many entries it has.
create or replace temp table listed as
select
    id,
    bool_or(is_url) as is_url,
    count(*) as entry_count,
    min(position) as position,
    min(state) as state,
    bool_or(checked_at is not null) as is_checked,
    bool_or(lastmod is not null or lastmod_raw is not null) as has_lastmod,
    bool_or(is_lastmod_invalid and not is_lastmod_accepted) as is_lastmod_invalid,
    max(lastmod) filter (not entries.is_lastmod_invalid) as lastmod
from entries
group by id;

-- What any audit found changed.
create or replace temp view changes as
with episodes as (

    select
        hash(coalesce(url_key, url)) as id,
        *
    from finding_history
    where not is_ignored

),

reconfigured as (

    select started_at from audits
    qualify settings_hash <> lag(settings_hash) over (order by started_at)

),

-- A finding that the settings have made a note leaves the history, and is still there.
notes as (

    select distinct finding_id from findings
    semi join (select finding_id from finding_history where resolved_at is not null) using (finding_id)
    where severity = 'info'

),

all_changes as (

    select
        hash(url_key) as id,
        url,
        changed_at,
        change,
        null as code,
        case
            when change = 'lastmod_changed'
                then format(
                    'From {} to {}.',
                    coalesce(strftime(previous_lastmod, '%Y-%m-%d %H:%M'), 'none'),
                    coalesce(strftime(lastmod, '%Y-%m-%d %H:%M'), 'none')
                )
        end as detail
    from url_changes

    union all

    select id, url, first_seen_at, 'found', code, message from episodes

    union all

    select
        episodes.id,
        episodes.url,
        episodes.resolved_at,
        if(reconfigured.started_at is null and notes.finding_id is null, 'resolved', 'reconfigured'),
        episodes.code,
        episodes.message
    from episodes
    left join reconfigured on episodes.resolved_at = reconfigured.started_at
    left join notes on episodes.finding_id = notes.finding_id
    -- These tell of a step from one audit to the next. The audit after that lacks them, though nothing was mended.
    where
        episodes.resolved_at is not null
        and episodes.code not in ('URL_COUNT_DROPPED', 'LASTMOD_INFLATED', 'ROBOTS_CHANGED')

)

select
    *,
    changed_at > (select max(since) from last_days) as is_recent
from all_changes;
