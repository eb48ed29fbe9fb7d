{# A part of a path as people read it. One that is not valid UTF-8 stays encoded. #}
{% macro decoded(text) -%}
    if(contains({{ text }}, '%'), coalesce(try(url_decode({{ text }})), {{ text }}), {{ text }})
{%- endmacro %}
