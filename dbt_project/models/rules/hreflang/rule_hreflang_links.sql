-- Language alternates that are wrongly written, name no known language, repeat, or lack an x-default.

select * from {{ ref('rule_hreflang_values') }}
union all by name
select * from {{ ref('rule_hreflang_attributes') }}
union all by name
select * from {{ ref('rule_hreflang_x_defaults') }}
union all by name
select * from {{ ref('rule_hreflang_codes') }}
