-- The rule results about each listed page, with the interval in which each applied. Later audits read this table to
-- remember findings about pages that they do not check. It stores results before `ignore` and `severity` are applied,
-- so that each audit can apply its own settings.
--
-- An interval ends when the page is checked without that result, or leaves the sitemaps. The model outputs only the
-- intervals that this build opens or closes. A stored, open interval enters as a sighting at its `valid_from`.
--
-- What only a crawl can find, such as an orphan, is stored too, so that a recheck does not lose it. It lasts until the
-- next audit that is no recheck.

{{ config(
    materialized='incremental',
    unique_key=['site_id', 'result_id', 'valid_from'],
    pre_hook="{{ sitemap_audit.rewind(ref('stg_audits')) }}"
) }}

{% set crawl_needs = "('crawl', 'links', 'followed_links')" %}

with audits as (

    select * from {{ ref('stg_audits') }}

),

checks as (

    select * from {{ ref('int_kept_checks') }}

),

codes as (

    select * from {{ ref('stg_finding_codes') }}

),

unchecked_targets as (

    select
        audit_id,
        url_key,
        target_key
    from {{ ref('int_page_targets') }}
    where not is_checked
    union all
    select
        audit_id,
        url_key,
        detail as target_key
    from {{ ref('int_page_alternate_gaps') }}
    where not is_known

),

changes as (

    select changes.* from {{ ref('url_changes') }} as changes
    semi join audits on changes.audit_id = audits.audit_id
    where changes.change <> 'added'

),

-- `distinct`, because a page that two files list has each result twice.
results as (

    select distinct
        audits.site_id,
        results.url,
        results.url_key,
        results.code,
        {{ without_passwords('results.message') }} as message,
        {{ without_passwords('results.excerpt') }} as excerpt,
        results.part,
        results.detail,
        results.pattern,
        results.severity,
        results.provenance,
        results.remediation_hint,
        results.observed,
        coalesce(results.recheck, codes.recheck) as recheck,
        audits.started_at as valid_from
    from {{ ref('int_rule_results') }} as results
    inner join codes on results.code = codes.code
    inner join audits on results.audit_id = audits.audit_id
    left join checks on results.audit_id = checks.audit_id and results.url_key = checks.url_key
    where
        (coalesce(results.recheck, codes.recheck) in ('page', 'lastmod') and checks.url_key is not null)
        or codes.needs in {{ crawl_needs }}

),

events as (

    select
        site_id,
        audit_id,
        url_key,
        started_at,
        not is_outage as is_answered,
        is_cut,
        has_matched_resources,
        knows_cookie_need,
        is_compared
    from checks

    union all by name

    select
        site_id,
        url_key,
        changed_at as started_at,
        change
    from changes
    {% if has_rows('robots_files', 'previous_rules is not null') %}
        union all by name
        select
            listed.site_id,
            listed.url_key,
            audits.started_at,
            'robots_changed' as change
        from {{ ref('int_listed_urls') }} as listed
        inner join audits on listed.audit_id = audits.audit_id
        semi join {{ ref('rule_robots_changes') }} as robots on listed.audit_id = robots.audit_id
    {% endif %}

),

sightings as (

    select
        *,
        left(md5(to_json([
            url, url_key, code, message, excerpt, part, detail, pattern, severity, provenance, remediation_hint,
            observed, recheck
        ])), 16) as result_id,
        false as is_stored
    from results

    {% if is_incremental() %}
        union all by name

        select
            stretches.* exclude (valid_to),
            true as is_stored
        from {{ this }} as stretches
        semi join audits on stretches.site_id = audits.site_id
        where
            stretches.valid_to is null
            and (
                stretches.recheck not in ('page', 'lastmod')
                or (stretches.site_id, stretches.url_key) in (select (events.site_id, events.url_key) from events)
            )
    {% endif %}

),

spans as (

    select
        *,
        lead(valid_from, 1, 'infinity') over (partition by site_id, result_id order by valid_from) as next_seen_at
    from sightings

),

endings as (

    select
        spans.site_id,
        spans.result_id,
        spans.valid_from,
        min(events.started_at) as ends_at
    from spans
    inner join events
        on
            spans.site_id = events.site_id
            and spans.url_key = events.url_key
            and spans.recheck in ('page', 'lastmod')
            and spans.valid_from < events.started_at
            and spans.next_seen_at > events.started_at
    left join codes on spans.code = codes.code
    left join unchecked_targets
        on
            events.audit_id = unchecked_targets.audit_id
            and spans.url_key = unchecked_targets.url_key
            and spans.detail = unchecked_targets.target_key
    left join results as successors
        on
            spans.site_id = successors.site_id
            and spans.url_key = successors.url_key
            and spans.code = successors.code
            and spans.detail is not distinct from successors.detail
            and events.started_at = successors.valid_from
    where
        events.change = 'removed'
        or (events.change = 'lastmod_changed' and codes.lastmod_fault = 'stale')
        -- What the old rules blocked says nothing about the new ones.
        or (events.change = 'robots_changed' and codes.needs = 'page_robots')
        or successors.code is not null
        or (events.is_answered and case
            when spans.recheck = 'lastmod' then events.is_compared
            when unchecked_targets.target_key is not null then false
            when codes.needs = 'page_robots' and not events.has_matched_resources then false
            when codes.needs = 'cookie_answer' then events.knows_cookie_need
            -- A truncated page cannot clear a finding about its content, which may be in the part that was not read.
            else not events.is_cut or coalesce(codes.needs, 'page') in ('page', 'page_answer')
        end)
    group by all

    union all

    select
        spans.site_id,
        spans.result_id,
        spans.valid_from,
        min(audits.started_at) as ends_at
    from spans
    inner join codes on spans.code = codes.code and codes.needs in {{ crawl_needs }}
    inner join audits
        on
            spans.site_id = audits.site_id
            and spans.valid_from < audits.started_at
            and spans.next_seen_at > audits.started_at
    left join {{ ref('int_crawl_repairs') }} as repairs
        on audits.audit_id = repairs.audit_id and spans.url_key = repairs.url_key and codes.needs = repairs.needs
    where not audits.is_recheck or repairs.url_key is not null
    group by all

),

stretches as (

    select
        spans.*,
        lag(spans.valid_from) over by_time is null or lag(endings.ends_at) over by_time is not null as opens,
        min(endings.ends_at) over (by_time rows between current row and unbounded following) as valid_to
    from spans
    left join endings
        on
            spans.site_id = endings.site_id
            and spans.result_id = endings.result_id
            and spans.valid_from = endings.valid_from
    window by_time as (partition by spans.site_id, spans.result_id order by spans.valid_from)

)

select
    site_id,
    result_id,
    * exclude (site_id, result_id, is_stored, next_seen_at, opens)
from stretches
where opens and (valid_to is not null or not is_stored)
