-- Sites that keep nearly all their pages out of the index: by robots.txt, by noindex, or by canonicals on another host.
-- A site that lists nothing any more is judged on the pages that were listed or indexable before.

{{ config(materialized='ephemeral') }}
{{ needs_rows('pages', 'robots_matches') }}

with audits as (

    select * from {{ ref('stg_audits') }}

),

matches as (

    select * from {{ ref('stg_robots_matches') }}
    where pattern is not null

),

versions as not materialized (

    select * from {{ ref('int_current_versions') }}

),

disallowed as (

    select
        matches.audit_id,
        count(*) as hidden_count,
        mode(matches.pattern order by matches.pattern) as pattern
    from matches
    semi join {{ ref('int_listed_urls') }} as listed
        on matches.audit_id = listed.audit_id and matches.url_key = listed.url_key
    group by all

),

-- Without a listing, the sign is a rule for all pages that now keeps our crawler from a home page that it has fetched.
closed as (

    select
        matches.audit_id,
        min(matches.pattern) as pattern
    from matches
    inner join audits on matches.audit_id = audits.audit_id and matches.url_key = audits.home_keys[1]
    semi join versions on matches.audit_id = versions.audit_id and matches.url_key = versions.url_key
    where audits.distinct_url_count = 0 and matches.is_forbidden and {{ is_whole_site('matches.pattern') }}
    group by all

),

-- A page that is out of reach today counts with its last known version, so that an outage changes nothing here.
pages as (

    select
        versions.*,
        checks.is_cut,
        checks.noindexes[1].source = 'header' as is_by_header,
        audits.distinct_url_count > 0 as has_listing
    from {{ ref('int_page_states') }} as checks
    inner join audits on checks.audit_id = audits.audit_id
    inner join versions on checks.audit_id = versions.audit_id and checks.url_key = versions.url_key
    where
        if(
            audits.distinct_url_count > 0,
            checks.selection in ('panel', 'rotation') or (checks.selection <> 'recheck' and versions.is_listed),
            versions.is_listed or versions.was_listed or versions.was_sound
            or (versions.fault is null and not checks.is_redirected)
        )

),

checked as (

    select
        audit_id,
        count(*) filter (fault = 'noindex') as noindex_count,
        count(*) filter (fault = 'other host') as elsewhere_count,
        mode({{ host_of('final_canonical_key') }} order by final_canonical_key) filter (fault = 'other host')
            as other_host,
        count(*) filter (fault is not null or not is_cut) as page_count,
        if(has_listing, 'checked pages', 'checked pages that were listed or indexable before') as pages
    from pages
    group by audit_id, has_listing

),

shares as (

    select
        disallowed.audit_id,
        'robots.txt' as pattern,
        disallowed.hidden_count,
        audits.distinct_url_count as page_count,
        format('robots.txt disallows {:,} of the {:,} listed URLs.', disallowed.hidden_count, page_count) as message,
        'robots.txt disallow: ' || disallowed.pattern as excerpt
    from disallowed
    inner join audits on disallowed.audit_id = audits.audit_id and audits.checks_robots
    union all
    select
        audit_id,
        'noindex' as pattern,
        noindex_count as hidden_count,
        page_count,
        format('{:,} of the {:,} {} are noindex.', noindex_count, page_count, pages) as message,
        'noindex' as excerpt
    from checked
    union all
    select
        audit_id,
        'canonical' as pattern,
        elsewhere_count as hidden_count,
        page_count,
        format('{:,} of the {:,} {} name a canonical on {}.', elsewhere_count, page_count, pages, other_host)
            as message,
        other_host as excerpt
    from checked

),

reasons as (

    select * exclude (hidden_count, page_count) from shares
    where page_count >= {{ var('min_hidden_pages') }} and hidden_count > page_count * {{ var('max_hidden_share') }}
    union all
    select
        audit_id,
        'robots.txt' as pattern,
        'robots.txt now disallows the whole site.' as message,
        'robots.txt disallow: ' || closed.pattern as excerpt
    from closed

)

select
    audit_id,
    'SITE_NOT_INDEXABLE' as code,
    string_agg(message, ' ' order by reasons.pattern desc) as message,
    string_agg(excerpt, '; ' order by reasons.pattern desc) as excerpt,
    case when count(*) = 1 then min(reasons.pattern) end as pattern
from reasons
group by audit_id

-- `rule_pages` reports listed pages only. Without a listing, these echoes give the cause its URLs.
union all by name
select
    pages.audit_id,
    pages.url,
    pages.url_key,
    if(pages.is_by_header, 'PAGE_XROBOTSTAG_NOINDEX', 'PAGE_META_ROBOTS_NOINDEX') as code,
    pages.url || ' was listed or indexable before, and is noindex now.' as message,
    'noindex' as excerpt
from pages
semi join reasons on pages.audit_id = reasons.audit_id and reasons.pattern = 'noindex'
where pages.fault = 'noindex' and not pages.has_listing
