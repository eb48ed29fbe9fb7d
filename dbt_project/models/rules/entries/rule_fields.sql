-- Entries whose lastmod, changefreq or priority is wrong, or whose tags hold more than Yandex reads.

select * from {{ ref('rule_lastmod_formats') }}
{% if has_rows('urls', 'lastmod is not null') %}
    union all by name
    select * from {{ ref('rule_implausible_lastmods') }}
{% endif %}
{% if has_rows('urls', 'changefreq is not null') %}
    union all by name
    select * from {{ ref('rule_changefreqs') }}
{% endif %}
{% if has_rows('urls', 'priority_raw is not null and priority is null') %}
    union all by name
    select * from {{ ref('rule_priorities') }}
{% endif %}
{% if has_rows('audits', "ruleset = 'yandex'") %}
    union all by name
    select * from {{ ref('rule_tag_sizes') }}
{% endif %}
