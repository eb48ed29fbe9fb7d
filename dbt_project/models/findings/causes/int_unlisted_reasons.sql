-- Why the sitemaps may lack pages, as sentences for the explanation of each such cause in a site's latest audit: the
-- listing stops at a round number, as a query's default limit does, or it has stood still while the site grew.

{{ config(materialized='ephemeral') }}

{% set round_number = '(1|2|25|5)00+' %}
{% set top_folder = "'^https?://[^/]*(/(?:[^/?]+/)?)[^?]'" %}

with causes as (

    select causes.* from {{ ref('int_causes') }} as causes
    semi join {{ ref('stg_audits') }} as audits on causes.audit_id = audits.audit_id and audits.is_latest
    semi join {{ ref('stg_finding_codes') }} as codes on causes.code = codes.code and codes.needs = 'links'

),

-- The top-level folder that holds most of a cause's pages, or / for pages that are in none.
places as (

    select
        findings.audit_id,
        findings.cause_id,
        mode(regexp_extract(findings.url_key, {{ top_folder }}, 1) order by findings.url_key) as folder
    from {{ ref('int_caused_findings') }} as findings
    semi join causes on {{ is_counted_in('findings', 'causes') }}
    group by all

),

listings as materialized (

    select
        listed.audit_id,
        listed.sitemap_id,
        regexp_extract(listed.url_key, {{ top_folder }}, 1) as folder,
        count(*) as url_count
    from {{ ref('int_listed_urls') }} as listed
    semi join causes on listed.audit_id = causes.audit_id
    group by all

),

-- A full file is usual in a series such as posts-1.xml and posts-2.xml, as long as one of them has the remainder.
full_files as (

    select
        audit_id,
        sitemap_id,
        url,
        listed_count
    from {{ ref('int_sitemap_files') }}
    where listed_count > 0
    qualify bool_and(regexp_full_match(listed_count::varchar, '{{ round_number }}')) over (
        partition by audit_id, regexp_replace(url, '[-_.]?\d+', '', 'g')
    )

),

stops as (

    select
        listings.audit_id,
        listings.folder,
        coalesce(
            max(full_files.url || format(' lists exactly {:,} URLs', full_files.listed_count)),
            case
                when regexp_full_match(sum(listings.url_count)::varchar, '{{ round_number }}')
                    then format('The sitemaps list exactly {:,} URLs in {}', sum(listings.url_count)::bigint, folder)
            end
        ) || ', so the generator may stop at a limit.' as reason
    from listings
    left join full_files on listings.audit_id = full_files.audit_id and listings.sitemap_id = full_files.sitemap_id
    group by listings.audit_id, listings.folder

),

standstills as (

    {% if has_rows('audits', 'not is_first') %}
        with last_changes as (
            select
                history.site_id,
                greatest(max(history.valid_from), max(history.valid_to)) as changed_at
            from {{ ref('url_history') }} as history
            semi join causes on history.site_id = causes.site_id
            group by all
        )

        select
            history.site_id,
            format(
                'The sitemaps have not changed since {}, while {} appeared, so the generator may have stopped.',
                {{ utc_day('last_changes.changed_at') }}, {{ number_of('sum(history.new_url_count)', "'new page'") }}
            ) as reason
        from {{ ref('cause_history') }} as history
        inner join last_changes
            on history.site_id = last_changes.site_id and history.started_at > last_changes.changed_at
        where history.new_url_count > 0 and history.code in (select causes.code from causes)
        group by history.site_id, last_changes.changed_at
        -- One or two pages on one day may only be ahead of a cached sitemap.
        having count(distinct history.audit_id) > 1 or sum(history.new_url_count) >= 3
    {% else %}
        select
            null::varchar as site_id,
            null::varchar as reason
    {% endif %}

)

select
    causes.audit_id,
    causes.cause_id,
    concat(' ' || stops.reason, ' ' || standstills.reason) as reasons
from causes
left join places on causes.audit_id = places.audit_id and causes.cause_id = places.cause_id
left join stops on places.audit_id = stops.audit_id and places.folder = stops.folder
left join standstills on causes.site_id = standstills.site_id
