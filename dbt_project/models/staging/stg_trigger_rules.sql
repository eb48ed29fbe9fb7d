select * replace (rule_id::bigint as rule_id) from {{ ref('trigger_rules') }}
