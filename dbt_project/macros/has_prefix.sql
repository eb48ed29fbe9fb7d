{# Whether a text starts with one of a list of prefixes. #}
{% macro has_prefix(text, prefixes) -%}
    list_contains(list_transform({{ prefixes }}, lambda p: starts_with({{ text }}, p)), true)
{%- endmacro %}
