{# A count with its noun, as in "1 URL" and "1,200 URLs". Both arguments are SQL. #}
{% macro number_of(count, noun) -%}
    format('{:,} {}{}', ({{ count }})::bigint, {{ noun }}, if({{ count }} = 1, '', 's'))
{%- endmacro %}
