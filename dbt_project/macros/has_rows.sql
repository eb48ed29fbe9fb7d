{#
    Whether a raw table may hold a row that meets a condition. A model uses it to leave out a rule that has nothing to
    judge. dbt needs one fixed graph, so here the answer is always yes. A one-shot audit looks, and saves the planning.
#}
{% macro has_rows(table, condition='true') -%}
    true
{%- endmacro %}
