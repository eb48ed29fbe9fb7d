-- Language alternates that omit their own page, are not returned or listed, or give one page several languages.

select * from {{ ref('rule_hreflang_self_references') }}
union all by name
select * from {{ ref('rule_hreflang_returns') }}
union all by name
select * from {{ ref('rule_hreflang_languages') }}
{% if has_rows('audits', 'is_complete and (searched or is_folder)') %}
    union all by name
    select * from {{ ref('rule_hreflang_unlisted') }}
{% endif %}
