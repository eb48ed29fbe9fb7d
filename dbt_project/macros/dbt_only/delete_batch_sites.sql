{# The pre-hook of `url_funnel`. Its `unique_key` would keep a site's old rows when its new audit gives none. #}
{% macro delete_batch_sites() %}

    {% if is_incremental() %}
        delete from {{ this }} where site_id in (select site_id from raw.batch)
    {% endif %}

{% endmacro %}
