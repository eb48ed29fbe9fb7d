-- The state of each listed page over time: one row per interval in which its checks gave the same result. The model
-- outputs only the intervals of pages that this build checked or removed. A stored, open interval enters as the page's
-- first check.
--
-- Example: in four audits a page answers 200, 200, 404 and is then removed. That gives two intervals. The first runs
-- from audit 1 to audit 3 and has the details of audit 2. The second runs from audit 3 to audit 4.

{{ config(
    materialized='incremental',
    unique_key=['site_id', 'url_key', 'valid_from'],
    pre_hook="{{ sitemap_audit.rewind(ref('stg_audits')) }}"
) }}

with checks as (

    select * from {{ ref('int_kept_checks') }}

),

contents as (

    select * from {{ ref('int_read_pages') }}

),

removals as (

    select changes.* from {{ ref('url_changes') }} as changes
    semi join {{ ref('stg_audits') }} as audits on changes.audit_id = audits.audit_id
    where changes.change = 'removed'

),

events as (

    select
        checks.site_id,
        checks.url_key,
        checks.started_at as valid_from,
        checks.answer,
        -- NULL after an outage, or for HTML whose content could not be read. `states` then keeps the previous content.
        case
            when contents.url_key is not null or (not checks.is_outage and checks.answer.has_head_sitemap_link is null)
                then struct_pack(contents.title, contents.content_hash, contents.related, contents.last_seen_at)
        end as content
    from checks
    left join contents on checks.audit_id = contents.audit_id and checks.url_key = contents.url_key

    union all by name

    select
        site_id,
        url_key,
        changed_at as valid_from,
        { 'title': null, 'content_hash': null, 'related': null, 'last_seen_at': null } as content
    from removals

),

timeline as (

    select * from events

    {% if is_incremental() %}
        union all by name

        select
            site_id,
            url_key,
            valid_from,
            {{ stored_answer() }} as answer,  -- noqa: PRS
            struct_pack(title, content_hash, related, last_seen_at) as content
        from {{ this }} as stretches
        semi join events on stretches.site_id = events.site_id and stretches.url_key = events.url_key
        where stretches.valid_to is null
    {% endif %}

),

states as (

    select * replace (last_value(content ignore nulls) over by_time as content)
    from timeline
    window by_time as (partition by site_id, url_key order by valid_from)

),

-- Find where the state changes. A removal has no answer, so it differs from every check and closes the interval.
edges as (

    select
        *,
        hash(
            answer.page_state, answer.http_status, answer.final_status, answer.redirect_target, answer.canonical_url,
            answer.is_noindex, content.title
        ) as state,
        if(lag(state) over by_time = state, null, valid_from) as opens_at,
        coalesce(lead(state) over by_time <> state, true) as is_last,
        lead(valid_from) over by_time as valid_to
    from states
    window by_time as (partition by site_id, url_key order by valid_from)

)

select
    site_id,
    answer.url,
    url_key,
    answer.http_status,
    answer.final_status,
    answer.redirect_target,
    answer.canonical_url,
    answer.is_noindex,
    content.title,
    max(opens_at) over (partition by site_id, url_key order by edges.valid_from) as valid_from,
    valid_to,
    answer.is_ok,
    answer.is_redirected,
    answer.canonical_matches_loc,
    answer.checked_at,
    answer.content_type,
    answer.redirect_chain,
    answer.has_head_sitemap_link,
    content.content_hash,
    content.related,
    content.last_seen_at,
    answer.page_state,
    answer.response_ms
from edges
qualify is_last and answer is not null
