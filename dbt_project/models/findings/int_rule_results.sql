-- The union of all rule models, both built-in and the team's own. A column that a rule omits is NULL.

{# The rules in each folder of rules/, without their prefix `rule_`. #}
{% set families = {
    'files': [
        'unread_files', 'feeds', 'redirected_files', 'encodings', 'oversized_files', 'damaged_files',
        'empty_news_files', 'blank_lines', 'index_children', 'index_cycles', 'index_caps', 'repeated_children',
        'index_lastmods',
    ],
    'entries': [
        'unusable_locs', 'long_locs', 'loc_characters', 'development_hosts', 'placeholders', 'empty_segments',
        'tracking_parameters', 'lastmod_formats', 'implausible_lastmods', 'changefreqs', 'priorities', 'tag_sizes',
        'identical_lastmods', 'generated_lastmods', 'out_of_scope', 'wrong_hosts', 'robots_sitemap_hosts', 'duplicates',
        'double_encodings',
    ],
    'media': [
        'media_counts', 'unusable_images', 'video_fields', 'unusable_videos', 'news_fields', 'unusable_articles',
        'broken_media',
    ],
    'hreflang': [
        'hreflang_values', 'hreflang_attributes', 'hreflang_x_defaults', 'hreflang_codes', 'hreflang_self_references',
        'hreflang_returns', 'hreflang_languages', 'hreflang_unlisted',
    ],
    'crawl': [
        'unlisted_media', 'unlisted_pages', 'orphans', 'broken_links',
    ],
    'pages': [
        'cookie_gates',
        'lastmod_stale', 'lastmod_inflated', 'pages', 'page_alternates',
    ],
    'robots': [
        'robots_unreachable', 'robots_urls', 'robots_sitemaps', 'robots_lines', 'robots_changes',
    ],
    'site': [
        'site_url_count', 'site_search', 'site_head_link', 'site_crawl_cap', 'site_indexability', 'site_blanket',
    ],
    'incidents': [
        'key_pages', 'lost_urls', 'regressions', 'blocked_crawlers',
    ],
    'engines': [
        'crawler_errors', 'uncrawled_urls', 'unfetched_sitemaps', 'unlisted_traffic', 'broken_traffic', 'index_status',
        'refused_sitemaps',
    ],
} %}

with blank as (

    select
        null::varchar as audit_id,
        null::varchar as sitemap_id,
        null::bigint as position,
        null::varchar as url,
        null::varchar as url_key,
        null::varchar as code,
        null::varchar as message,
        null::varchar as excerpt,
        null::bigint as line,
        null::bigint as "column",
        null::varchar as part,
        null::varchar as detail,
        null::varchar as severity,
        null::varchar as provenance,
        null::varchar as remediation_hint,
        null::varchar as observed,
        null::varchar as recheck,
        null::varchar as pattern,
        -- The values by which a result is linked to its source or its echo, if its excerpt is not all of them.
        null::varchar[] as link_values,
        -- How many of an entry's alternates, images, videos or articles the result stands for.
        null::bigint as item_count,
        -- The code of the finding about the whole site that this result is an echo of.
        null::varchar as source_code
    where false

)

{% if var('own_rules') %}
    , own_rows as (  -- noqa: LT04

        select * from blank
        {% for rule in var('own_rules') %}
            union all by name
            select * from {{ ref(rule) }}
        {% endfor %}

    ),

    listings as (

        select
            audit_id,
            sitemap_id,
            url,
            url_key,
            min(position) as position,
            min(line) as line
        from {{ ref('int_listed_urls') }} as listed
        semi join own_rows on listed.audit_id = own_rows.audit_id and listed.url = own_rows.url
        group by all

    ),

    -- If a team's rule gives a URL but no `sitemap_id`, repeat the row for each file that lists that URL.
    own_results as (

        select
            own_rows.audit_id,
            coalesce(own_rows.sitemap_id, listings.sitemap_id) as sitemap_id,
            coalesce(own_rows.position, listings.position) as position,
            own_rows.url,
            coalesce(own_rows.url_key, listings.url_key) as url_key,
            coalesce(own_rows.code, 'CODE_MISSING') as code,
            own_rows.message,
            own_rows.excerpt,
            coalesce(own_rows.line, listings.line) as line,
            own_rows."column",
            own_rows.part,
            own_rows.detail,
            own_rows.pattern
        from own_rows
        left join listings
            on
                own_rows.audit_id = listings.audit_id
                and own_rows.url = listings.url
                and coalesce(own_rows.sitemap_id = listings.sitemap_id, true)

    )
{% endif %}

select * from blank
{% for rule in families.values() | sum(start=[]) %}
    union all by name
    select * from {{ ref('rule_' ~ rule) }}
{% endfor %}
{% if var('own_rules') %}
    union all by name
    select * from own_results
{% endif %}
