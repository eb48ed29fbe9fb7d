{# Whether a pattern of robots.txt matches every address. #}
{% macro is_whole_site(pattern) -%}
    regexp_full_match({{ pattern }}, '/?\**')
{%- endmacro %}

{# An identity key without what leaves a home page the same page: an index file, a last slash, tracking parameters. #}
{% macro as_folder(key) -%}
    regexp_replace(
        {{ key }}, '(/((index|default)\.[a-z]+)?)?(\?((utm_\w+|gclid|fbclid|msclkid)=[^&]*&?)*)?$', '', 'i'
    )
{%- endmacro %}
