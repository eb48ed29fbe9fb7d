-- What concerns a site as a whole: no sitemap, nothing to index, a crawl cut short, a fall in its URL count.

select * from {{ ref('rule_site_url_count') }}
{% if has_rows('audits', 'searched') %}
    union all by name
    select * from {{ ref('rule_site_search') }}
{% endif %}
{% if has_rows('coverage') %}
    union all by name
    select * from {{ ref('rule_site_head_link') }}
    union all by name
    select * from {{ ref('rule_site_crawl_cap') }}
{% endif %}
{% if has_rows('pages') or has_rows('robots_matches') %}
    union all by name
    select * from {{ ref('rule_site_indexability') }}
{% endif %}
