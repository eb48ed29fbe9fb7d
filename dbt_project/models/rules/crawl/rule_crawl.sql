-- Where the crawl and the sitemaps disagree: unlisted pages and media, orphans and broken links.

select * from {{ ref('rule_unlisted_media') }}
{% if has_rows('coverage', 'follows_links') %}
    union all by name
    select * from {{ ref('rule_unlisted_pages') }}
    union all by name
    select * from {{ ref('rule_orphans') }}
    union all by name
    select * from {{ ref('rule_broken_links') }}
{% endif %}
