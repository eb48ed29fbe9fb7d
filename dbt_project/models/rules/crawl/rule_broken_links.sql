-- Internal links that end in a 404, a 410 or a 5xx. They are only notes if search engines do not follow them, or if a
-- wiki wrote them: it links to pages that nobody has written yet, and its tools answer 404 when they find nothing.

{{ config(materialized='ephemeral') }}
{{ needs_rows('coverage where follows_links') }}

with links as (

    select
        audit_id,
        url as from_url,
        url_key as from_key,
        unnest(links) as link
    from {{ ref('int_page_contents') }}
    where not is_carried

),

-- A nofollow for a whole page does not count if the page is listed, as a staging site has one on every page.
linking_pages as (

    select
        checks.audit_id,
        checks.final_key,
        bool_or({{ is_wiki('checks.generators') }}) as is_wiki,
        bool_and(
            listed.url_key is null
            and list_has_any(list_transform(checks.own_directives, lambda d: d.value), ['nofollow', 'none'])
        ) as is_nofollow
    from {{ ref('int_page_checks') }} as checks
    left join {{ ref('int_listed_pages') }} as listed
        on checks.audit_id = listed.audit_id and checks.url_key = listed.url_key
    group by all

),

broken_links as (

    select
        targets.audit_id,
        targets.url,
        targets.url_key,
        targets.final_url,
        targets.final_key,
        targets.final_status,
        links.from_url,
        links.link.relative_href,
        case
            -- A missing download is no unwritten page. A page about a file has a namespace, as in File:Tea.pdf.
            when
                linking_pages.is_wiki and targets.final_status = 404
                and not regexp_matches(targets.url_key, '(?i)/[^/:?]*\.(pdf|docx?|xlsx?|pptx?|od[pst]|csv|txt|html?)$')
                then 'wiki'
            when links.link.is_nofollow or linking_pages.is_nofollow then 'nofollow'
        end as excuse
    from links
    inner join {{ ref('int_broken_targets') }} as targets
        on links.audit_id = targets.audit_id and links.link.url_key = targets.url_key
    left join linking_pages on links.audit_id = linking_pages.audit_id and links.from_key = linking_pages.final_key
    where links.from_key <> targets.url_key

),

-- The links without an excuse speak for a target, if it has any.
weightiest as (

    select * from broken_links
    qualify rank() over (partition by audit_id, url_key order by excuse nulls first) = 1

),

targets as (

    select
        * exclude (from_url, relative_href),
        min(from_url) as from_url,
        case when count(distinct coalesce(relative_href, '')) = 1 then min(relative_href) end as href
    from weightiest
    group by all

),

-- A template's href="xxx" leads from /a/ to /a/xxx and from /b/ to /b/xxx. The shortest URL stands for them all, since
-- the pages nearest to the home page are the likeliest to be fetched in every audit.
counted as (

    select
        *,
        count(href) over same_href as target_count,
        target_count >= 3 as is_repeated
    from targets
    window same_href as (partition by audit_id, href, excuse)
    qualify not is_repeated or row_number() over (same_href order by length(url_key), url_key) = 1

)

select
    audit_id,
    url,
    url_key,
    'PAGE_LINK_BROKEN' as code,
    concat(
        from_url, ' links to ', url, ', which ',
        case when final_key <> url_key then 'redirects to ' || final_url || '. That address ' end,
        'answers ', final_status, '.',
        case
            when is_repeated
                then format(' The same relative link, href="{}", leads to {:,} broken URLs.', href, target_count)
        end
    ) as message,
    from_url as excerpt,
    case when excuse is not null then 'info' end as severity,
    coalesce(excuse, case when is_repeated then 'href="' || href || '"' end) as pattern,
    case
        when is_repeated
            then 'Correct the link in the template or setting that these pages share. Start it with / or https://.'
    end as remediation_hint
from counted
