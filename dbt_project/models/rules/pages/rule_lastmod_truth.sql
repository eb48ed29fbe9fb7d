-- Listed pages whose lastmod and text did not change together.

select * from {{ ref('rule_lastmod_stale') }}
union all by name
select * from {{ ref('rule_lastmod_inflated') }}
