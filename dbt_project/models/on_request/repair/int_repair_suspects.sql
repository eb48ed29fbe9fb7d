-- The addresses of pages, alternates and media that may need mending. A relative address is made absolute if there is
-- only one way to do so.

{% set host = '[a-z0-9.-]+(:\\d+)?' %}

with entries as not materialized (

    select * from {{ ref('int_listed_urls') }}

),

files as (

    select * from {{ ref('int_repair_files') }}

),

addresses as (

    select
        sitemap_id,
        'page' as kind,
        loc as written,
        url_key
    from entries

    {% if has_rows('urls', 'images is not null or video is not null or alternates is not null') %}
        union all

        select
            sitemap_id,
            unnest(list_concat(
                list_transform(alternates, lambda a: ('link', a.href, a.href_key)),
                flatten(list_transform(images, lambda i: [('media', i.loc, i.loc_key), ('media', i.license, null)])),
                flatten(list_transform(video, lambda v: [
                    ('media', v.thumbnail_loc, null),
                    ('media', v.uploader_info, null),
                    ('media', v.gallery_loc_raw, null),
                    ('media', v.content_loc, v.content_key),
                    ('media', v.player_loc, v.player_key)
                ]))
            ), recursive := true) as address
        from entries
    {% endif %}

),

-- These cheap tests pass nearly every address, so the costly ones after them run on few rows.
suspects as (

    select
        addresses.sitemap_id,
        addresses.kind,
        addresses.written,
        max(addresses.url_key) as url_key
    from addresses
    inner join files on addresses.sitemap_id = files.sitemap_id
    where
        addresses.written <> ''
        and (
            starts_with(addresses.written, files.sound_prefix)
            and addresses.written = coalesce(addresses.url_key, addresses.written)
            and strlen(addresses.written) between {{ var('min_url_length') }} and {{ var('max_url_length') }}
            and regexp_full_match(addresses.written, '{{ address_text() }}')
            and not regexp_matches(addresses.written, '{{ placeholder_segment(only_certain=true) }}')
            and not {{ may_be_encoded_twice('addresses.written') }}
        ) is not true
    group by all

),

completed as (

    select
        suspects.*,
        split_part(suspects.written, '#', 1) as reference,
        regexp_extract(files.root_origin, '^https?:') as scheme,
        case
            when suspects.url_key is not null then null
            when suspects.kind = 'media' and {{ is_media_address('reference') }} then reference
            when regexp_matches(reference, '[\\\x00-\x1f]|[^./]/\.\.?(/|$)|^/\.\.?(/|$)') then null
            when regexp_matches(reference, '^//{{ host }}/') then nullif(scheme, '') || reference
            when regexp_matches(reference, '^/([^/]|$)') then files.root_origin || reference
            -- As in example.com/about, where only the scheme is missing.
            when {{ site_name("'//' || reference") }} = {{ site_name('files.root_origin') }}
                then scheme || '//' || reference || if(contains(reference, '/'), '', '/')
            -- A path without a leading slash is relative to the sitemap's folder. This is not done for media, whose
            -- path could also be relative to its page.
            when
                suspects.kind = 'page'
                and regexp_matches(reference, '^(\.\.?/)*[\pL\pN_%-]+(/|\.html?$|\.php(\?|$)|$)')
                and not regexp_matches(reference, '(?i)^(https?/|(undefined|null|none|nil|nan|n/a|false|-)$)')
                then {{ resolved('files.served_key', 'reference') }}
        end as absolute
    from suspects
    inner join files on suspects.sitemap_id = files.sitemap_id

)

select
    sitemap_id,
    kind,
    written,
    url_key is null and absolute <> reference as is_relative,
    -- Identity keys escape an apostrophe in the query, as browsers do, so a completed address must too.
    coalesce(
        url_key, split_part(absolute, '?', 1) || replace(regexp_extract(absolute, '\?.*'), '''', '%27')
    ) as absolute_url
from completed
