-- What each requested page answered and said over time: one row per interval in which that stayed the same. The model
-- outputs only the intervals that this build opens or closes. A stored, open interval enters as the page's first check.
--
-- Example: a page is titled A, then answers 500, and then is titled B. That gives three intervals. The second keeps the
-- title A, so that the change from A to B shows between neighbours.

{{ config(
    materialized='incremental',
    unique_key=['site_id', 'url_key', 'valid_from'],
    pre_hook="{{ sitemap_audit.rewind(ref('stg_audits')) }}"
) }}

{% set content = 'head_title, description, canonical, robots, text_length, words_hash, is_rendered' %}

with checks as (

    select
        seen.* exclude (audit_id),
        audits.started_at as valid_from,
        false as is_stored
    from {{ ref('int_seen_versions') }} as seen
    inner join {{ ref('stg_audits') }} as audits on seen.audit_id = audits.audit_id

),

timeline as (

    select * from checks
    {% if is_incremental() %}
        union all by name
        select
            versions.* exclude ({{ content }}, valid_to),
            if(is_rendered is null, null, struct_pack({{ content }})) as content,
            true as is_stored
        from {{ this }} as versions
        semi join checks on versions.site_id = checks.site_id and versions.url_key = checks.url_key
        where versions.valid_to is null
    {% endif %}

),

carried as (

    select * replace (last_value(content ignore nulls) over by_time as content)
    from timeline
    window by_time as (partition by site_id, url_key order by valid_from)

),

openings as (

    select
        *,
        -- The length of the text is left out, because it varies with counters and blocks of links.
        hash(
            is_listed, status, final_status, redirect_key, fault, content.head_title, content.description,
            content.canonical, content.robots, content.words_hash, content.is_rendered
        ) as state
    from carried
    qualify state is distinct from lag(state) over (partition by site_id, url_key order by valid_from)

)

select
    site_id,
    url,
    url_key,
    valid_from,
    lead(valid_from) over (partition by site_id, url_key order by valid_from) as valid_to,
    is_listed,
    status,
    final_status,
    redirect_key,
    fault,
    final_canonical_key,
    content.*
from openings
qualify valid_to is not null or not is_stored
