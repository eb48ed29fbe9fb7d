-- What the answer of each requested page means. Every rule, mart and history that needs to know reads it here.
--
-- `state` is the first that applies of: unknown (see `is_withheld`), looping, redirected, error, soft_404, noindex,
-- canonical_elsewhere and fine. The macro `page_state` adds `blocked`, which needs no answer.
--
-- `is_noindex` and the `canonical_` columns are facts beside the state, set only if the URL itself answered 200. The
-- `final_` and `ends_in_` columns describe the last response of a redirect chain, even if it is a blanket answer.
--
-- `page_fault` says why the URL does not end at an indexable page of its own. A redirect to such a page is no fault.

{{ config(materialized='table') }}

{# A path to which a home page may give its place: that of a language, a version or another name for it. #}
{% set entrance = '(/([a-z]{2}([-_][a-z]{2,4})?|v?\\d[\\w.]*|latest|stable|current|docs?|home\\w*|start\\w*))*' %}

with pages as (

    select * exclude (alternates, comparison, edits, edit_sums) from {{ ref('stg_answers') }}

),

sites as (

    select
        audit_id,
        robots_engine,
        list_transform(
            list_concat(home_keys, list_transform(list_filter(key_pages, lambda k: k.is_home), lambda k: k.url_key)),
            lambda home: {{ as_folder('home') }}
        ) as homes,
        list_transform(
            list_concat([{{ host_of('lower(site_url)') }}, {{ host_of('base_url') }}, live_host], own_hosts, hosts),
            lambda host: {{ without_www('host') }}
        ) as host_names,
        -- The names by which a meta tag or a header can address the crawler that the audit judges for.
        list_append(
            case robots_engine
                when 'google' then ['googlebot', 'google']
                when 'bing' then ['bingbot', 'msnbot', 'bing']
                when 'yandex' then ['yandexbot', 'yandex']
                else []
            end,
            lower(robots_token)
        ) as agents
    from {{ ref('stg_audits') }}

),

soft_404s as (

    {% if has_rows('pages', 'text_length is not null') %}
        select * from {{ ref('int_soft_404s') }}
    {% else %}
        select
            null::varchar as audit_id,
            null::varchar as url_key,
            null::varchar as evidence
    {% endif %}

),

answers as (

    select
        pages.*,
        sites.robots_engine,
        sites.homes,
        sites.host_names,
        soft_404s.evidence as soft_404_evidence,
        case when list_contains(pages.fingerprints, blankets.fingerprint) then blankets.kind end as blanket_kind,
        list_filter(pages.directives, lambda d: d.agent is null or list_contains(sites.agents, d.agent))
            as own_directives
    from pages
    inner join sites on pages.audit_id = sites.audit_id
    left join soft_404s on pages.audit_id = soft_404s.audit_id and pages.url_key = soft_404s.url_key
    left join {{ ref('int_blankets') }} as blankets on pages.audit_id = blankets.audit_id

),

signals as (

    select
        *,
        blanket_kind is not null as is_blanket,
        is_blanket or {{ is_withheld() }} as is_withheld,
        -- A redirect back to the same URL usually just sets a cookie, so it does not count.
        coalesce(final_key <> url_key, true) or coalesce(error_class = 'too_many_redirects', false) as is_redirected,
        list_filter(own_directives, lambda d: d.value in ('noindex', 'none') or d.expires_at <= checked_at)
            as noindexes,
        len(list_filter(own_directives, lambda d: d.value in ('index', 'all'))) > 0 as says_index,
        list_filter(canonicals, lambda c: c.url_key is not null) as usable_canonicals,
        coalesce(list_filter(usable_canonicals, lambda c: c.url_key <> final_key)[1], usable_canonicals[1])
            as final_canonical,
        case
            when error_class is not null then null
            -- Yandex lets an explicit index or all override a noindex.
            when robots_engine = 'yandex' and says_index then false
            when len(noindexes) > 0 then true
            when not is_cut then false
        end as ends_in_noindex,
        soft_404_evidence is not null as ends_in_soft_404,
        -- An instant refresh is permanent, as Google treats it. Old audits stored only the first status.
        is_redirected and len(list_filter(
            list_zip(coalesce(redirect_statuses, [http_status]), refresh_delays, redirect_chain)[:-2],
            lambda hop: (hop[1] in (301, 308) or hop[2] = 0) is not true
        )) = 0 as is_permanent
    from answers

),

destinations as (

    select
        * exclude (homes, host_names),
        list_contains(list_append(homes, {{ origin_of('url_key') }}), {{ as_folder('url_key') }})
        -- A language's home page and the first page of the home page's list, both of which Hugo writes as aliases.
        or regexp_full_match(url_key, 'https?://[^/]*/([a-z]{2}(-[a-zA-Z]{2})?/)?(page/1/?)?') as starts_at_home,
        -- Ignore a query that the server only passed on, as from /old?id=1 to /?id=1.
        case
            when final_key like '%?%' and final_canonical.url_key is not null then final_canonical.url_key
            when
                split_part(final_key, '?', 2) = split_part(url_key, '?', 2)
                and {{ as_folder("split_part(url_key, '?', 1)") }} <> {{ origin_of('url_key') }}
                then split_part(final_key, '?', 1)
            else final_key
        end as end_key,
        is_redirected and not starts_at_home
        and list_contains(list_append(homes, {{ origin_of('end_key') }}), {{ as_folder('end_key') }}) as leads_home,
        not list_contains(
            list_append(host_names, {{ without_www(host_of('final_key')) }}),
            {{ without_www(host_of('final_canonical.url_key')) }}
        ) as names_other_host,
        coalesce(error_class = 'too_many_redirects' and list_contains(redirect_chain[:-2], final_url), false) as is_loop
    from signals

),

judged as (

    select
        * exclude (usable_canonicals, directives, fingerprints),
        case
            when is_withheld or error_class = 'not_followed' then 'unknown'
            when error_class = 'too_many_redirects' then 'looping'
            when error_class is not null or final_status not in (200, 304) then 'error'
            when ends_in_soft_404 then 'soft_404'
            when ends_in_noindex then 'noindex'
            when final_canonical.url_key <> final_key then 'canonical_elsewhere'
            when not ends_in_noindex then 'fine'
            -- The page was cut short, and a noindex may be in the rest.
            else 'unknown'
        end as final_state,
        if(is_redirected and not is_blanket and final_state <> 'looping', 'redirected', final_state) as state,
        coalesce(final_status in (200, 304) and error_class is null and not is_redirected and not is_blanket, false)
            as is_ok,
        case
            when is_withheld then null
            -- A chain that only exceeds a low `max_redirects` may well end at a page.
            when final_state = 'looping' then if(is_loop or len(redirect_chain) > 5, 'loop', null)
            when final_state = 'soft_404' or (final_state = 'error' and final_status in (404, 410)) then 'gone'
            when final_state in ('error', 'noindex') then final_state
            when names_other_host then 'other host'
            when leads_home then 'home'
            -- The home page of the page's language is one too.
            when
                is_redirected and not starts_at_home
                and final_key = regexp_extract(url_key, '^(https?://[^/]*/[a-z]{2}(-[a-zA-Z]{2})?/)', 1)
                then 'home'
            when starts_at_home and regexp_full_match({{ page_name('final_canonical.url_key') }}, '{{ entrance }}')
                then null
            when {{ page_name('final_canonical.url_key') }} <> {{ page_name('final_key') }} then 'canonical'
        end as page_fault
    from destinations

)

select
    *,
    -- Whether the check counts for rule 5. A blanket 403 or redirect is a failure there, but a notice is no success.
    is_redirected or not is_withheld or (is_blanket and blanket_kind = 'status') as is_conclusive,
    is_withheld
    or coalesce(final_status >= 500 or error_class in ('timeout', 'dns', 'connection', 'tls', 'protocol'), false)
        as is_outage,
    content_hash is not null and previous_content_hash is not null as is_compared,
    case when is_redirected then final_url end as redirect_target,
    case when is_ok then ends_in_noindex end as is_noindex,
    case when is_ok then final_canonical.url end as canonical_url,
    case when is_ok then final_canonical.url_key end as canonical_key,
    canonical_key = url_key as canonical_matches_loc,
    -- What is remembered of the page until its next check. `page_history` has a column for each field.
    {
        'url': url,
        'http_status': http_status,
        'final_status': final_status,
        'redirect_target': redirect_target,
        'canonical_url': canonical_url,
        'is_noindex': is_noindex,
        'is_ok': is_ok,
        'is_redirected': is_redirected,
        'canonical_matches_loc': canonical_matches_loc,
        'checked_at': checked_at,
        'content_type': content_type,
        'redirect_chain': redirect_chain,
        'has_head_sitemap_link': case when is_ok and is_html then len(sitemap_links) > 0 end,
        'page_state': state,
        'response_ms': response_ms
    } as answer
from judged
