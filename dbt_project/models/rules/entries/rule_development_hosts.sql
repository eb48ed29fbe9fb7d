-- Entries whose page, image, video or alternate is on a local name or a private IP address.

{{ config(materialized='ephemeral') }}

with files as (

    select * from {{ ref('int_source_contexts') }}

),

entries as not materialized (

    select
        listed.*,
        files.known_origin
    from {{ ref('stg_entries') }} as listed
    inner join files on listed.audit_id = files.audit_id and listed.sitemap_id = files.sitemap_id

),

audits as (

    select * from {{ ref('stg_audits') }}

),

-- Nearly all entries are on their file's own origin, which is never reported. Only the others are read in full.
development_origins as (

    select origin from entries
    where origin is distinct from known_origin
    group by origin
    having {{ is_on_development_host('origin') }}

),

addresses as (

    select
        audit_id,
        sitemap_id,
        position,
        loc,
        url_key,
        known_origin,
        coalesce(loc_line, line) as line,
        url as address,
        {{ host_of('origin') }} as host
    from entries
    where origin in (select development_origins.origin from development_origins)

    {% if has_rows('urls', 'images is not null or video is not null or alternates is not null') %}
        union all

        select
            audit_id,
            sitemap_id,
            position,
            loc,
            url_key,
            known_origin,
            line,
            case when images is not null or video is not null or alternates is not null then list_filter(
                list_concat(
                    list_transform(images, lambda i: i.loc_key),
                    list_transform(video, lambda v: coalesce(v.content_key, v.player_key)),
                    list_transform(alternates, lambda a: a.href_key)
                ),
                lambda k: {{ is_on_development_host('k') }}
            )[1] end as address,
            {{ host_of('address') }} as host
        from entries
        where if(address is null, false, not {{ is_on_development_host('origin') }})
    {% endif %}

)

select
    addresses.audit_id,
    addresses.sitemap_id,
    addresses.position,
    addresses.loc as url,
    addresses.url_key,
    'URL_DEVELOPMENT_HOST' as code,
    format('{} is on {}, which no search engine can reach.', addresses.address, addresses.host) as message,
    addresses.address as excerpt,
    nullif({{ origin_of('addresses.address') }}, '') as pattern,
    addresses.line
from addresses
inner join audits on addresses.audit_id = audits.audit_id
where
    addresses.host is distinct from {{ host_of('addresses.known_origin') }}
    and not list_contains(coalesce(audits.allow_hosts, []), addresses.host)
