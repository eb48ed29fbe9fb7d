-- What `page` says of the one URL that it lists. The columns about the body and robots.txt describe where it ends.

{{ config(materialized='ephemeral', enabled=false) }}

with checks as (

    select
        *,
        state as page_state,
        {{ is_empty_shell() }} as is_shell
    from {{ ref('int_page_checks') }}

),

disallowed as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

error_pages as (

    select unnest(error_pages) as error_page from {{ ref('stg_coverage') }}

),

-- One page is too few for `int_blankets`. But its answer tells nothing of it if the home page and a made-up URL get the
-- same, unless it is that home page or the empty shell of an app.
catch_alls as (

    select distinct pages.url_key
    from checks as pages
    inner join {{ ref('stg_answers') }} as answers on pages.url_key = answers.url_key
    inner join {{ ref('stg_answers') }} as homes
        on homes.selection = 'departed' and list_has_any(answers.fingerprints, homes.fingerprints)
    semi join error_pages on error_page.final_status = 200 and pages.title is not distinct from error_page.title
    where
        regexp_replace(pages.url_key, '(index\.\w+)?(\?.*)?$', '') not in (homes.url_key, homes.final_key)
        and pages.canonical_matches_loc is not true and not pages.is_shell

),

pages as (

    select
        checks.* exclude (url, url_key),
        listed.url,
        listed.url_key,
        checks.url_key is not null as is_requested,
        {{ page_state('disallowed.url_key is not null', 'checks') }} as own_state,
        -- A crawler gets no further than the first URL that it may not fetch.
        coalesce(disallowed.url_key, checks.final_key, listed.url_key) as robots_key
    from {{ ref('int_listed_urls') }} as listed
    left join checks on listed.url_key = checks.url_key
    left join disallowed on listed.url_key = disallowed.url_key

),

alternates as (

    select
        count(*) as alternate_count,
        count(*) filter (is_checked) as checked_alternate_count
    from {{ ref('int_page_targets') }}
    where kind = 'alternate'

)

select
    pages.url,
    pages.url_key,
    pages.own_state as page_state,
    pages.http_status,
    list_transform(
        list_zip(coalesce(pages.redirect_chain, []), pages.redirect_statuses, pages.refresh_delays),
        lambda hop: { 'url': hop[1], 'status': hop[2], 'refresh_delay': hop[3] }
    ) as redirects,
    pages.final_url,
    pages.final_key,
    pages.final_status,
    coalesce(pages.final_state, 'unknown') as final_state,
    pages.content_type,
    pages.head_title,
    pages.final_canonical.url as canonical_url,
    pages.final_canonical.url_key = pages.final_key as is_canonical,
    list_transform(coalesce(pages.own_directives, []), lambda d: { 'source': d.source, 'value': d.value })
        as directives,
    alternates.alternate_count,
    alternates.checked_alternate_count,
    {
        'url': pages.robots_key,
        'user_agent': audits.robots_token,
        'is_allowed': case when robots.is_answered then disallowed.url_key is null end,
        'rule': 'Disallow: ' || disallowed.pattern,
        'line': disallowed.line,
        'status': robots.status,
        'error_class': robots.error_class,
        'error': robots.error
    } as robots,
    pages.is_requested,
    catch_alls.url_key is not null as is_catch_all,
    -- A chain that was given up has not shown its page either.
    coalesce(pages.final_state not in ('unknown', 'looping') and not (pages.is_outage or is_catch_all), false)
        as is_judged,
    pages.error_class,
    pages.error
from pages
cross join alternates
cross join {{ ref('stg_audits') }} as audits
left join catch_alls on pages.url_key = catch_alls.url_key
left join disallowed on pages.robots_key = disallowed.url_key
left join {{ ref('int_robots_origins') }} as robots on {{ origin_of('pages.robots_key') }} = robots.origin
