-- Number the addresses by their claim to a place in the file, and keep those that may fit.
-- Every cause, rule and kind of change first gets 100 places, so that a large one cannot crowd out the others.

create or replace temp table priorities as
with claims as (

    select
        id,
        hash(cause_id, code) as list,
        if(is_ignored or severity = 'info', 4, 1) as tier
    from placed_findings
    union all
    select id, hash(rule_id), if(rule_id = 9, 4, 1) from rule_failures
    union all
    select id, hash(change), if(change = 'lastmod_changed', 4, 2) from changes where is_recent
    union all
    select hash(url_key), hash('unlisted'), 3 from pages where not is_listed

),

turns as (

    select
        id,
        dense_rank() over (partition by list order by id) as turn,
        if(turn <= 100, 0, tier) as tier
    from claims
    union all
    select id, coalesce(position, 0), if(is_checked or state is not null, 3, 5) from listed

)

select
    id,
    min((tier::bigint << 40) + turn) as priority
from turns
group by id;

create or replace temp table chosen as
with foremost as materialized (

    select * from priorities
    order by priority, id
    limit $max_addresses

),

-- An address is spelt as a sitemap lists it, if one does.
spellings as (

    select id, loc as url, 1 as precedence, null as subject_type from entries
    union all
    select id, url, 2, subject_type from placed_findings
    union all
    select hash(url_key), url, 3, 'page-url' from pages
    union all
    select id, url, 4, if(rule_id in (2, 8), 'report', null) from rule_failures
    union all
    select id, url, 5, null from changes where is_recent

),

named as (

    select
        id,
        foremost.priority,
        left(coalesce(min(url) filter (precedence = 1), min(url), ''), 4096) as url,
        max(subject_type) as subject_type
    from foremost
    inner join spellings using (id)
    group by id, foremost.priority

)

select
    row_number() over by_priority - 1 as place,
    id,
    url,
    subject_type
from named
window by_priority as (order by priority, id rows unbounded preceding)
qualify sum(strlen(url)) over by_priority <= $max_bytes
