{#
    The pre-hook of a table of each site's latest audit. A `unique_key` would not do, because it keeps a site's old
    rows when its new audit has none.
#}
{% macro delete_batch_sites() %}

    {% set audits = ref('stg_audits') %}
    {% if is_incremental() %}
        delete from {{ this }} where site_id in (select site_id from {{ audits }})
    {% endif %}

{% endmacro %}
