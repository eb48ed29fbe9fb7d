{# Whether a page may be indexed, given a row of int_page_checks. NULL when it is neither blocked nor checked. #}
{% macro indexability(is_blocked, page_check) -%}
    case
        when {{ is_blocked }} then false
        when {{ page_check }}.is_conclusive then {{ page_check }}.is_ok and not {{ page_check }}.is_noindex
    end
{%- endmacro %}
