{# Whether a page may be indexed, given a row of int_page_checks. NULL when it is neither blocked nor checked. #}
{% macro indexability(is_blocked, page_check) -%}
    case
        when {{ is_blocked }} then false
        when {{ page_check }}.is_conclusive then {{ page_check }}.is_ok and not {{ page_check }}.is_noindex
    end
{%- endmacro %}

{# Whether a directive keeps a page out of the index at the time of its check. #}
{% macro is_noindex(directive, checked_at) -%}
    ({{ directive }}.value in ('noindex', 'none') or {{ directive }}.expires_at <= {{ checked_at }})
{%- endmacro %}
