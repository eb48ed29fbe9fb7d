-- For a URL that was lost, the new URL that clearly takes its place. They must agree in two of the last part of the
-- path, the title and the text, one of which no other new or lost URL has. If the new URL has not been fetched, a last
-- part of several words is enough.

{{ config(materialized='ephemeral') }}

with lost as (

    select * from {{ ref('int_departures') }}
    where sound is not null and len(faults) > 0

),

audits as (

    select
        site_id,
        audit_id,
        started_at,
        min(removed_at) - interval 168 hour as since
    from lost
    group by all

),

arrivals as (

    select
        audits.audit_id,
        changes.url_key,
        min(changes.url) as url,
        bool_or(changes.change = 'removed') as is_undoing
    from {{ ref('url_changes') }} as changes
    inner join audits on changes.site_id = audits.site_id and changes.changed_at <= audits.started_at
    where changes.change <> 'lastmod_changed'
    group by audits.audit_id, audits.since, changes.url_key
    having arg_max(changes.change, changes.changed_at) = 'added' and max(changes.changed_at) >= audits.since

),

pages as (

    select
        audit_id,
        url,
        url_key,
        is_young as is_undoing,
        false as is_new,
        sound.head_title,
        sound.words_hash,
        true as is_fetched
    from lost
    union all by name
    select
        arrivals.*,
        true as is_new,
        versions.head_title,
        versions.words_hash,
        versions.url_key is not null as is_fetched
    from arrivals
    left join {{ ref('int_current_versions') }} as versions
        on arrivals.audit_id = versions.audit_id and arrivals.url_key = versions.url_key
    where versions.fault is null

),

described as (

    select
        *,
        regexp_extract_all(split_part({{ page_name('url_key') }}, '/', -1), '[^-_.+]+') as words,
        ['path ' || nullif(array_to_string(words, ' '), ''), 'title ' || head_title, 'text ' || words_hash] as traits
    from pages

),

spread as (

    select
        described as page,
        unnest(traits) as trait
    from described

),

pairs as (

    select
        any_value(page) filter (not page.is_new) as old,
        any_value(page) filter (page.is_new) as new
    from spread
    where trait is not null
    group by page.audit_id, trait
    having count(*) = 2 and count_if(page.is_new) = 1

)

select
    old.audit_id,
    old.url_key,
    min(new.url) as successor
from pairs
where
    -- A URL that comes back does not succeed the short-lived one that had replaced it.
    not (old.is_undoing and new.is_undoing)
    -- Nor does next week's event succeed this week's.
    and regexp_replace(old.url_key, '\d+', '0', 'g') <> regexp_replace(new.url_key, '\d+', '0', 'g')
    and if(
        new.is_fetched,
        len(list_intersect(old.traits, new.traits)) >= 2,
        len(list_filter(new.words, lambda word: not regexp_full_match(word, '\d+'))) >= 2
    )
group by all
having count(distinct new.url_key) = 1
