{#
    A table of each site's latest audit. A build replaces the rows of the sites in its batch and leaves the others.
    dbt's own delete+insert would keep a site's old rows when its new audit has none.
#}
{% materialization per_site, adapter='duckdb' %}

    {% call statement('main') %}
        create table if not exists {{ this }} as select * from ({{ compiled_code }}) limit 0;
        delete from {{ this }} where site_id in (select site_id from raw.batch);
        insert into {{ this }} by name ({{ compiled_code }});
    {% endcall %}
    {% do adapter.commit() %}

    {{ return({'relations': [this.incorporate(type='table')]}) }}

{% endmaterialization %}
