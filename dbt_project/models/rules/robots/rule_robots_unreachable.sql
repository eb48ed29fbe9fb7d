-- The site's origins whose robots.txt gives a server error or no answer, which bans all crawling (RFC 9309, 2.3.1.4).
-- A 429, a bot challenge and our own guard and limits do not count, because a search engine may get the file.
--
-- If the rest of the origin is down too, `detail` names the subject of the finding that reports the outage. That makes
-- this one its echo, with an id of its own, so an outage neither opens nor resolves a fault of robots.txt alone.

{{ config(materialized='ephemeral') }}
{{ needs_rows("robots_files where error_class not in ('http_status', 'offline') or status >= 500") }}

{% set is_silent = "error_class in ('timeout', 'dns', 'connection', 'tls', 'protocol')" %}

with audits as (

    select
        *,
        {{ robots_context() }} as robots_context,
        list_transform(
            coalesce(own_hosts, []) || list_transform(home_keys, lambda home: {{ host_of('home') }}),
            lambda host: {{ without_www('host') }}
        ) as site_hosts
    from {{ ref('stg_audits') }}

),

failures as (

    select
        *,
        {{ is_silent }} as is_silent
    from {{ ref('int_robots_origins') }}
    where not is_decided and is_skipped is not true and (is_silent or (error_class = 'http_status' and status >= 500))

),

listings as (

    select
        listed.audit_id,
        listed.origin,
        count(*) / sum(count(*)) over (partition by listed.audit_id) as listed_share
    from {{ ref('int_listed_urls') }} as listed
    semi join failures on listed.audit_id = failures.audit_id
    group by listed.audit_id, listed.origin

),

-- What each origin answered when it was asked for sitemaps. Guesses that were spared in an outage have no status.
requests as (

    select
        audit_id,
        {{ origin_of('sitemap_url') }} as origin,
        bool_and(({{ is_silent }} or coalesce(http_status >= 500, error_class = 'http_status')) is true) as is_all_down
    from {{ ref('stg_tree') }}
    group by all

),

files as (

    select
        audit_id,
        {{ origin_of('requested_key') }} as origin,
        min(final_url) filter (state = 'failed' and ({{ is_silent }} or status >= 500)) as down_url,
        -- An index may come from a cache, and a file under `refetch_after` is not requested at all.
        bool_or(state = 'read' and kind <> 'index' and timing is not null) as serves_pages
    from {{ ref('stg_sources') }}
    group by all

),

pages as (

    {% if has_rows('pages') %}
        select
            checks.audit_id,
            {{ origin_of('checks.url_key') }} as origin,
            min(checks.url_key) as down_url
        from {{ ref('int_listed_checks') }} as checks
        semi join {{ ref('int_outages') }} as outages on checks.audit_id = outages.audit_id
        where {{ is_silent }} or checks.final_status >= 500
        group by all
    {% else %}
        select
            null::varchar as audit_id,
            null::varchar as origin,
            null::varchar as down_url
    {% endif %}

)

select
    failures.audit_id,
    failures.origin || '/robots.txt' as url,
    url as url_key,
    'ROBOTS_UNREACHABLE' as code,
    format(
        '{} {}, which tells search engines not to crawl anything on {}.',
        url, if(failures.is_silent, 'gives no answer', 'answers ' || failures.status), failures.origin
    ) as message,
    if(failures.is_silent, failures.error, null) as excerpt,
    case
        when files.down_url is not null and not files.serves_pages then files.down_url
        when requests.is_all_down and not searches.is_found then audits.site_url
        else pages.down_url
    end as detail,
    if(detail is null, 'robots.txt', 'outage') as pattern,
    [failures.origin] as link_values,
    -- Without `checks_robots`, no later audit would count as a new check of robots.txt.
    if(audits.checks_robots, null, 'site') as recheck,
    audits.robots_context as observed
from failures
inner join audits on failures.audit_id = audits.audit_id
inner join {{ ref('int_searches') }} as searches on failures.audit_id = searches.audit_id
left join listings on failures.audit_id = listings.audit_id and failures.origin = listings.origin
left join requests on failures.audit_id = requests.audit_id and failures.origin = requests.origin
left join files on failures.audit_id = files.audit_id and failures.origin = files.origin
left join pages on failures.audit_id = pages.audit_id and failures.origin = pages.origin
where
    -- Silence from an origin that was asked for nothing else may be a fault of our own network.
    (not failures.is_silent or requests.origin is not null)
    and (
        failures.is_site
        or (listings.origin is not null or files.origin is not null)
        and list_contains(audits.site_hosts, {{ without_www(host_of('failures.origin')) }})
        -- Sitemaps that were given without their site belong to the one that they list.
        or not audits.searched and listings.listed_share > 0.5
    )
