{# Whether the `url` or the `url_key` of a relation starts with one of a list of prefixes. #}
{% macro has_prefix(relation, prefixes) -%}
    list_contains(list_transform(
        {{ prefixes }}, lambda p: starts_with({{ relation }}.url, p) or starts_with({{ relation }}.url_key, p)
    ), true)
{%- endmacro %}
