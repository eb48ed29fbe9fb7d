-- How many listed pages each cause of a sampled audit has in all. Only the panel is a fair sample, since the rotation
-- goes first to known faults. A folder's share is applied to the URLs that are listed in that folder.

{{ config(materialized='ephemeral') }}

with samples as (

    select * from {{ ref('int_samples') }}

),

sizes as (

    select * from {{ ref('int_folder_sizes') }}

),

hits as (

    select
        urls.audit_id,
        urls.cause_id,
        count(*) as hit_count
    from {{ ref('int_cause_urls') }} as urls
    semi join samples on urls.audit_id = samples.audit_id
    semi join {{ ref('int_page_checks') }} as checks
        on urls.audit_id = checks.audit_id and urls.url_key = checks.url_key and checks.selection = 'panel'
    group by all

),

places as (

    select distinct
        audit_id,
        cause_id,
        folder
    from {{ ref('int_cause_members') }}
    where population = 'checked' or (code = 'SITE_NOT_INDEXABLE' and pattern = 'noindex')

),

folder_sizes as (

    select
        places.audit_id,
        places.cause_id,
        sum(sizes.url_count) filter (sizes.population = 'panel') as panel_count,
        sum(sizes.url_count) filter (sizes.population = 'listed') as listed_count
    from places
    left join sizes on places.audit_id = sizes.audit_id and places.folder = sizes.folder
    group by all

)

select
    hits.audit_id,
    hits.cause_id,
    round(
        least(folder_sizes.listed_count, samples.listed_count) * hits.hit_count
        / greatest(coalesce(folder_sizes.panel_count, samples.panel_count), hits.hit_count)
    )::bigint as estimated_url_count
from hits
inner join samples on hits.audit_id = samples.audit_id
inner join folder_sizes on hits.audit_id = folder_sizes.audit_id and hits.cause_id = folder_sizes.cause_id
