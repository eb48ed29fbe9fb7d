{% macro create_missing_sources() %}

    create schema if not exists raw;
    {% for table in (graph.sources.values() if execute else []) %}
        create table if not exists raw.{{ table.name }} (
            {% for column in table.columns.values() %}"{{ column.name }}" {{ column.data_type }},{% endfor %}
        );
    {% endfor %}

{% endmacro %}
