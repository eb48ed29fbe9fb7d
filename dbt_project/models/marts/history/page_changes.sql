-- Compares each new version of a page with the one before, field by field. A change is a `regression` if it is a loss,
-- and many of the pages that its audit compared, on the whole site or in one folder, had the same loss.

{{ config(materialized='incremental', unique_key='audit_id') }}

with audits as (

    select * from {{ ref('stg_audits') }}
    where not is_first

),

versions as not materialized (

    select * from {{ ref('page_versions') }}

),

pairs as (

    select
        audits.audit_id,
        later.*,
        earlier,
        earlier.is_rendered is not null as had_content,
        -- A page's source and its rendering differ, so they are not compared.
        earlier.is_rendered = later.is_rendered as is_read_alike,
        -- What a page that is hidden from search loses does not matter.
        is_read_alike and later.fault is null and not {{ has_directive('earlier', ['noindex', 'none']) }}
            as can_regress,
        {{ losses('earlier', 'later') }} as losses
    from versions as later
    inner join audits on later.site_id = audits.site_id and later.valid_from = audits.started_at
    inner join versions as earlier
        on later.site_id = earlier.site_id and later.url_key = earlier.url_key and later.valid_from = earlier.valid_to

),

fields as (

    select
        *,
        unnest([
            struct_pack(field := 'status', old := earlier.status, new := status, compares := true, losses := []),
            ('title', earlier.head_title, head_title, is_read_alike, ['title', 'shared title']),
            (
                'description', nullif(earlier.description, ''), nullif(description, ''),
                is_read_alike and earlier.description is not null, ['description']
            ),
            ('canonical', earlier.canonical, canonical, had_content, ['canonical']),
            ('robots', earlier.robots, robots, had_content, ['nofollow']),
            (
                'text', {{ text_summary('earlier.') }}, {{ text_summary('') }},
                -- The prefix of a hash says how it was computed.
                is_read_alike and earlier.words_hash is distinct from words_hash
                and coalesce(regexp_extract(earlier.words_hash, '.*:') = regexp_extract(words_hash, '.*:'), true),
                ['text']
            )
        ]) as change
    from pairs

),

changes as (

    select
        site_id,
        audit_id,
        url,
        url_key,
        change.field,
        change.old as old_value,
        change.new as new_value,
        valid_from as changed_at,
        case when can_regress then list_intersect(losses, change.losses)[1] end as loss,
        -- Titles are one loss only if they are the same title.
        if(loss = 'shared title', new_value, '') as shared
    from fields
    where change.compares and change.old is distinct from change.new

),

-- The pages whose content the audit read, and knew from before.
compared as (

    select
        seen.audit_id,
        seen.url_key,
        unnest({{ folder_and_above("coalesce(nullif(" ~ parent_folder('seen.url_key') ~ ", ''), seen.url_key)") }})
            as folder
    from {{ ref('int_seen_versions') }} as seen
    inner join audits on seen.audit_id = audits.audit_id
    semi join changes on seen.audit_id = changes.audit_id and changes.loss is not null
    semi join versions
        on
            seen.site_id = versions.site_id
            and seen.url_key = versions.url_key
            and audits.started_at > versions.valid_from
            and versions.is_rendered is not null
    where seen.content.text_length is not null and seen.fault is null

),

sized as (

    select
        *,
        count(*) over (partition by audit_id, folder) as compared_count
    from compared

),

regressions as (

    select
        changes.audit_id,
        changes.loss,
        unnest(list(changes.url_key)) as url_key
    from changes
    inner join sized on changes.audit_id = sized.audit_id and changes.url_key = sized.url_key
    where changes.loss is not null
    group by changes.audit_id, changes.loss, changes.shared, sized.folder, sized.compared_count
    having
        count(*) >= greatest({{ var('min_regressed_pages') }}, {{ var('min_regressed_share') }} * sized.compared_count)
        -- Pages that shared a title or two before have lost nothing.
        and (changes.loss <> 'shared title' or count(distinct changes.old_value) > 2)

)

select distinct
    changes.* exclude (loss, shared),
    regressions.loss as regression
from changes
left join regressions
    on
        changes.audit_id = regressions.audit_id
        and changes.url_key = regressions.url_key
        and changes.loss = regressions.loss
