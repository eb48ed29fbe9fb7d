{#
    The first reason why a page is kept out of an index, else 'indexable', given a row of int_known_pages. NULL when it
    is neither blocked nor checked. Every count of indexable pages counts this value.
#}
{% macro page_state(is_blocked, page) -%}
    case
        when {{ is_blocked }} then 'blocked'
        when {{ page }}.is_redirected then 'redirected'
        when {{ page }}.is_conclusive and not {{ page }}.is_ok then 'error'
        when {{ page }}.is_noindex then 'noindex'
        when not {{ page }}.canonical_matches_loc then 'canonicalized'
        when {{ page }}.is_ok and not {{ page }}.is_noindex then 'indexable'
    end
{%- endmacro %}
