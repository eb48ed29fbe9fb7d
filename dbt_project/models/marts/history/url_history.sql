-- The intervals in which each URL was listed with the same lastmod. The model outputs only the intervals that this
-- build opens or closes.
--
-- Example: /a is listed with lastmod 1 May in audits 1 and 2, with 3 May in audit 3, and is missing from the complete
-- audit 4. That gives two intervals, from audit 1 to 3 and from 3 to 4. Had audit 4 been incomplete, the second would
-- stay open. Here an audit is complete if it `shows_removals`, which a sitemap that never worked does not prevent.
--
-- Finding intervals needs a sort, but most URLs are "steady" and can skip it. A steady URL appears exactly once, with
-- the same lastmod, in the baseline (the stored open intervals, or the site's first audit) and in every complete audit
-- since.

{{ config(
    materialized='incremental',
    unique_key=['site_id', 'url_key', 'valid_from'],
    pre_hook="{{ sitemap_audit.rewind(ref('int_new_audits')) }}"
) }}

-- One aggregation finds the steady URLs. Each audit that a steady URL must be in gets a pseudo-random weight, and the
-- stored intervals get 1. With audits of weight 70 and 400, a steady URL sums to 471. One that is new, missing or
-- listed twice has another sum, such as 470, 71 or 541.
with audits as (

    select
        *,
        is_first and is_earliest as is_baseline,
        if(shows_removals or is_baseline, hash(audit_id) >> 20, 0)::bigint as weight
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

-- A sighting expires (`lapses_at`) at the next complete audit, unless that audit lists the URL too.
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

    select hash(site_id, {{ text_hash('url_key') }}) as url_hash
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
        -- Most URLs equal their `url_key`. Turning those into NULL saves the aggregate from storing the strings.
        coalesce(min(nullif(sightings.url, sightings.url_key)), sightings.url_key) as url,
        max(sightings.lastmod) as lastmod
    from sightings
    semi join unsteady on hash(sightings.site_id, {{ text_hash('sightings.url_key') }}) = unsteady.url_hash
    group by sightings.site_id, sightings.url_key, sightings.seen_at, sightings.lapses_at, sightings.is_stored

),

-- An incomplete audit may have missed the file with the URL's latest lastmod. So until the next complete audit, a
-- lastmod can only move forward.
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
anti join unsteady on hash(sightings.site_id, {{ text_hash('sightings.url_key') }}) = unsteady.url_hash
where sightings.is_baseline
