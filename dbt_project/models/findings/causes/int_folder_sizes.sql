-- The number of URLs in and below each folder that contains a faulty URL. These are the denominators for
-- `int_cause_folders`. For speed, URLs are first counted by parent folder, and those few counts are then added to each
-- ancestor folder.

{{ config(materialized='table') }}

with suspects as not materialized (

    select * from {{ ref('int_fault_folders') }}

),

folders as (

    select distinct
        audit_id,
        folder
    from suspects

),

-- Counting listed URLs takes a pass over all entries. Do it only for audits that need the counts: those with a fault
-- that is measured against listed URLs, and sampled audits with a fault of checked pages, for its estimate.
listing_audits as (

    select audit_id from suspects
    where population = 'listed'
    {% if has_rows('pages') %}
        union
        select suspects.audit_id from suspects
        semi join {{ ref('int_samples') }} as samples on suspects.audit_id = samples.audit_id
        where suspects.population = 'checked'
    {% endif %}

),

members as (

    select
        listed.audit_id,
        listed.url_key,
        'listed' as population
    from {{ ref('int_listed_urls') }} as listed
    semi join listing_audits on listed.audit_id = listing_audits.audit_id
    {% if has_rows('pages') %}
        union all
        select
            audit_id,
            url_key,
            'checked' as population
        from {{ ref('int_known_pages') }}
        where is_listed and is_conclusive
        union all
        select
            audit_id,
            url_key,
            unnest(if(selection = 'panel', ['fetched', 'panel'], ['fetched'])) as population
        from {{ ref('int_page_checks') }}
        where is_conclusive
    {% endif %}
    {% if has_rows('audits', 'is_recheck') %}
        -- A recheck repeats the findings of a crawl, so it measures them against the pages of that crawl.
        union all
        select
            contents.audit_id,
            contents.url_key,
            'fetched' as population
        from {{ ref('stg_contents') }} as contents
        semi join {{ ref('stg_audits') }} as audits on contents.audit_id = audits.audit_id and audits.is_recheck
        union all
        select
            audit_id,
            url_key,
            population
        from {{ ref('int_findings') }}
        where population = 'fetched' and is_remembered
    {% endif %}

),

-- A folder's index page counts as inside the folder: /blog/ belongs to /blog/, not to /.
held as (

    select
        members.audit_id,
        members.population,
        coalesce(folders.folder, {{ parent_folder('members.url_key') }}) as holder,
        count(distinct {{ text_hash('members.url_key') }}) as url_count
    from members
    left join folders on members.audit_id = folders.audit_id and members.url_key = folders.folder
    group by all

),

spread as (

    select
        * exclude (holder),
        unnest({{ folder_and_above('holder') }}) as folder
    from held

)

select
    spread.audit_id,
    spread.folder,
    spread.population,
    sum(spread.url_count)::bigint as url_count
from spread
semi join folders on spread.audit_id = folders.audit_id and spread.folder = folders.folder
group by all
