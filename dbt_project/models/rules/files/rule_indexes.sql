-- Children that lead back, are indexes themselves, or were left unread.

select * from {{ ref('rule_index_children') }}
{% if has_rows('tree', "reason = 'cycle'") %}
    union all by name
    select * from {{ ref('rule_index_cycles') }}
{% endif %}
{% if has_rows('sources', "state = 'pending'") %}
    union all by name
    select * from {{ ref('rule_index_caps') }}
{% endif %}
