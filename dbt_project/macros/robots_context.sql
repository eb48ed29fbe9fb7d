{# The robots profile of a row of `stg_audits` as JSON text, for a finding's context. #}
{% macro robots_context() -%}
    to_json(struct_pack(
        product_token := robots_token, policy_ruleset := robots_policy, matcher_backend := robots_matcher
    ))::varchar
{%- endmacro %}
