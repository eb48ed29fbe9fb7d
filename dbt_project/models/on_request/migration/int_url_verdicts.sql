-- The migration verdict of each requested URL. The verdicts are tried in order, and the first that fits is given.

{{ config(materialized='ephemeral') }}

with answers as (

    select * from {{ ref('int_page_states') }}

),

-- A page can be called unlisted only if all the sitemaps were read completely.
audits as (

    select
        audit_id,
        is_complete and audit_id in (
            select sources.audit_id from {{ ref('stg_sources') }} as sources
            where sources.state = 'read'
        ) as has_whole_listing
    from {{ ref('stg_audits') }}

),

listed as (

    select distinct
        listed_urls.audit_id,
        listed_urls.url_key
    from {{ ref('int_listed_urls') }} as listed_urls
    semi join answers on listed_urls.audit_id = answers.audit_id and listed_urls.url_key = answers.final_key

),

hidden_origins as (

    select
        audit_id,
        origin,
        list(hidden_by) as hidden_by
    from {{ ref('int_hidden_origins') }}
    group by all

),

disallowed as (

    select
        audit_id,
        url_key,
        min(pattern) as pattern
    from {{ ref('stg_robots_matches') }}
    where pattern is not null
    group by all

),

ends as (

    select
        answers.*,
        audits.has_whole_listing,
        listed.url_key is not null as is_listed,
        coalesce(hidden_origins.hidden_by, []) as excused,
        disallowed.pattern is not null
        and not (list_contains(excused, 'robots') and {{ is_whole_site('disallowed.pattern') }}) as is_blocked,
        case
            when is_blocked then format('robots.txt disallows it with "{}".', disallowed.pattern)
            when
                answers.final_state = 'noindex'
                and not list_has_all(excused, list_transform(answers.noindexes, lambda d: d.source))
                then 'It says noindex.'
            when answers.final_canonical.url_key <> answers.final_key
                then format('Its canonical is {}.', answers.final_canonical.url_key)
        end as why_hidden,
        list_transform(
            list_filter(
                list_zip(answers.redirect_chain, answers.redirect_statuses, answers.refresh_delays),
                lambda step: step[2] in (301, 302, 303, 307, 308) or step[3] is not null
            ),
            lambda hop: { 'url': hop[1], 'status': hop[2] }
        ) as hops
    from answers
    inner join audits on answers.audit_id = audits.audit_id
    left join listed on answers.audit_id = listed.audit_id and answers.final_key = listed.url_key
    left join disallowed on answers.audit_id = disallowed.audit_id and answers.final_key = disallowed.url_key
    left join hidden_origins
        on answers.audit_id = hidden_origins.audit_id and hidden_origins.origin = {{ origin_of('answers.final_key') }}

),

judged as (

    select
        *,
        case
            -- We did not request the last address. If robots.txt blocks search engines too, it is `not_indexable`.
            when error_class = 'not_followed' then not is_blocked
            else is_withheld or (final_state = 'error' and coalesce(error_class <> 'http_status', false))
        end as is_unanswered,
        case
            when is_unanswered then 'unknown'
            when state = 'looping' then 'loop'
            -- A redirect that changes only the scheme, the host or the trailing slash may come before the 410.
            when final_status = 410 and {{ bare_path('final_key') }} = {{ bare_path('url_key') }} then 'gone'
            when state in ('error', 'soft_404') then 'lost'
            when final_state in ('error', 'soft_404') then 'target_broken'
            when leads_home then 'to_home'
            when why_hidden is not null then 'not_indexable'
            when is_redirected and not is_permanent then 'temporary'
            when has_whole_listing and not is_listed then 'unlisted'
            when not is_redirected then 'kept'
            when len(hops) > 1 then 'chain'
            else 'moved'
        end as verdict
    from ends

)

select
    audit_id,
    url_key,
    verdict,
    final_url,
    final_status,
    hops,
    is_listed,
    case
        when is_blanket then 'The site gives this answer for every page, so it says nothing about this one.'
        when verdict in ('unknown', 'loop') then error
        when ends_in_soft_404 then 'It answers with an error page: a soft 404.'
        when verdict in ('lost', 'target_broken') and final_status < 400
            then coalesce(error, format('It answers {}, which is no page.', final_status))
        when verdict = 'not_indexable' then why_hidden
    end as reason
from judged
