-- Every alternate of an entry that is not dropped, and whether it is written. The rest must still agree when pages
-- merge: if /de/ is replaced by /en/, no page may go on to name /en/ as German.

{{ config(materialized='table') }}

with links as not materialized (

    select
        *,
        media is null and hreflang is distinct from 'x-default' as is_language
    from {{ ref('int_repair_links') }}

),

pages as (

    select hash(new_key) as page_hash from {{ ref('repair_fates') }}
    where entry_id = page_id

),

-- A page has the alternates of the first of its entries that has any.
sets as (

    select
        page_id,
        arg_min(entry_id, turn) as entry_id
    from links
    where fault is null
    group by page_id

),

candidates as not materialized (

    select links.* from links
    semi join sets on links.entry_id = sets.entry_id
    where links.fault is null

),

-- Without a language of its own, a page cannot be named in return.
nameless as (

    select entry_id from links
    where media is null and is_own
    group by entry_id
    having count(fault) = count(*)

),

disputed as (

    select
        entry_id,
        unnest(list(number)) as number
    from candidates
    where media is null
    group by entry_id, hreflang
    having min(target_hash) <> max(target_hash)

),

repeats as (

    select
        entry_id,
        unnest(list_sort(list(number))[2:]) as number
    from candidates
    group by entry_id, hreflang, media, target_hash
    having count(*) > 1

),

followed as (

    select * from candidates
    where is_followed and is_language

),

misled as (

    select followed.* from followed
    semi join candidates as others
        on
            followed.entry_id = others.entry_id and followed.target_hash = others.target_hash
            and others.is_language and followed.hreflang <> others.hreflang
            and (not others.is_followed or others.number < followed.number)
    union all
    select followed.* from followed
    semi join pages on followed.target_hash = pages.page_hash
    anti join candidates as back on followed.target_hash = back.page_hash and followed.page_hash = back.target_hash

),

objections as (

    select
        entry_id,
        number,
        min(objection) as objection
    from (
        select entry_id, number, 'another address has the same hreflang' as objection from disputed
        union all
        select entry_id, number, 'it is a repeat' as objection from repeats
        union all
        select entry_id, number, 'it is not the version in that language' as objection from misled
    )
    group by all

),

judged as (

    select
        links.*,
        case
            when sets.entry_id is null then 'the page has the alternates of another entry'
            when nameless.entry_id is not null and links.media is null then 'the page''s own language is not known'
            else objections.objection
        end as objection
    from links
    left join sets on links.entry_id = sets.entry_id
    left join nameless on links.entry_id = nameless.entry_id
    left join objections on links.entry_id = objections.entry_id and links.number = objections.number

)

select
    entry_id,
    page_id,
    number as place,
    fault is null and objection is null as is_kept,
    hreflang,
    media,
    href,
    coalesce(fault, 'The alternate ' || href || ' is left out, as ' || objection || '.', note) as note
from judged
