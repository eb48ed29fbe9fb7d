-- Only the stretches that the batch opens or closes. Most URLs are steady: they stand once, with the same lastmod, in
-- the baseline (a site's open stretches, or its first audit) and in every complete audit after it. One pass over hashes
-- tells them apart, and only the rest is sorted.

{{ config(
    materialized='incremental',
    unique_key=['site_id', 'url_key', 'valid_from'],
    pre_hook="{{ sitemap_audit.rewind(ref('int_new_audits')) }}"
) }}

-- Each listing that a steady URL must be in has an arbitrary weight, so that no other mix of them has the same sum.
-- That of the open stretches is 1.
with audits as (

    select
        *,
        is_first and is_earliest as is_baseline,
        if(is_complete or is_baseline, hash(audit_id) >> 20, 0)::bigint as weight
    from {{ ref('int_new_audits') }}

),

sites as (

    select
        site_id,
        min(first_complete_at) as first_complete_at,
        sum(weight)::bigint + if(bool_or(is_baseline), 0, 1) as steady_weight
    from audits
    group by all

),

listed_urls as not materialized (

    select * from {{ ref('int_listed_urls') }}
    where url_key is not null

),

-- A sighting lapses at the next complete audit, unless the URL has been seen again by then.
sightings as not materialized (

    select
        audits.site_id,
        listed_urls.url,
        listed_urls.url_key,
        listed_urls.lastmod,
        audits.started_at as seen_at,
        audits.next_complete_at as lapses_at,
        audits.weight,
        sites.steady_weight,
        audits.is_baseline,
        false as is_stored
    from listed_urls
    inner join audits on listed_urls.audit_id = audits.audit_id
    inner join sites on audits.site_id = sites.site_id

    {% if is_incremental() %}
        union all

        select
            stretches.site_id,
            stretches.url,
            stretches.url_key,
            stretches.lastmod,
            stretches.valid_from as seen_at,
            sites.first_complete_at as lapses_at,
            1 as weight,
            sites.steady_weight,
            false as is_baseline,
            true as is_stored
        from {{ this }} as stretches
        inner join sites on stretches.site_id = sites.site_id
        where stretches.valid_to is null
    {% endif %}

),

unsteady as materialized (

    select hash(site_id, url_key) as url_hash
    from sightings
    group by url_hash, steady_weight
    having sum(weight) <> steady_weight or min(hash(lastmod)) <> max(hash(lastmod))

),

observations as (

    select
        sightings.site_id,
        sightings.url_key,
        sightings.seen_at,
        sightings.lapses_at,
        sightings.is_stored,
        -- Most addresses are their own key, and then the aggregate has no text to hold.
        coalesce(min(nullif(sightings.url, sightings.url_key)), sightings.url_key) as url,
        max(sightings.lastmod) as lastmod
    from sightings
    semi join unsteady on hash(sightings.site_id, sightings.url_key) = unsteady.url_hash
    group by sightings.site_id, sightings.url_key, sightings.seen_at, sightings.lapses_at, sightings.is_stored

),

-- A URL may have a later lastmod in a file that is down, so between two complete audits it can only move forward.
dated as (

    select * replace (max(lastmod) over (partition by site_id, url_key, lapses_at order by seen_at) as lastmod)
    from observations

),

edges as (

    select
        *,
        lag(seen_at) over by_time is null
        or lag(lapses_at) over by_time < seen_at
        or (lag(lastmod) over by_time is distinct from lastmod) as opens,
        lead(seen_at) over by_time as next_seen_at,
        lead(lastmod) over by_time as next_lastmod,
        case
            when next_seen_at is null or lapses_at < next_seen_at then lapses_at
            when (next_lastmod is distinct from lastmod) then next_seen_at
        end as closes_at
    from dated
    window by_time as (partition by site_id, url_key order by seen_at)

),

stretches as (

    select
        *,
        min(closes_at) over (partition by site_id, url_key order by seen_at desc rows unbounded preceding) as valid_to
    from edges
    where opens or closes_at is not null

)

select
    site_id,
    url,
    url_key,
    lastmod,
    seen_at as valid_from,
    valid_to
from stretches
where opens and (valid_to is not null or not is_stored)

union all

select
    sightings.site_id,
    sightings.url,
    sightings.url_key,
    sightings.lastmod,
    sightings.seen_at as valid_from,
    null as valid_to
from sightings
anti join unsteady on hash(sightings.site_id, sightings.url_key) = unsteady.url_hash
where sightings.is_baseline
