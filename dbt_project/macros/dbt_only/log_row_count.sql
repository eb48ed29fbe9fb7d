{# The post-hook of a mart. Dagster cannot open the file while dbt has it, so it takes the count from dbt's log. #}
{% macro log_row_count() %}

    {% if execute %}
        {% do log('rows: ' ~ run_query('select count(*) from ' ~ this)[0][0], info=true) %}
    {% endif %}

{% endmacro %}
