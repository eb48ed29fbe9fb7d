-- Files whose dates are all the same, or follow the clock of their generator.

select * from {{ ref('rule_identical_lastmods') }}
union all by name
select * from {{ ref('rule_generated_lastmods') }}
