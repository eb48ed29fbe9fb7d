{#
    The pre-hook of a table of stretches. It undoes what the audits in `audits` wrote, if they have been built before,
    so that the model finds the table as it was before them.
#}
{% macro rewind(audits) %}

    {% if is_incremental() %}
        {% set starts %}(select site_id, min(started_at) as started_at from {{ audits }} group by site_id){% endset %}
        delete from {{ this }} as stretches using {{ starts }} as starts
        where stretches.site_id = starts.site_id and stretches.valid_from >= starts.started_at;

        update {{ this }} as stretches set valid_to = null from {{ starts }} as starts
        where stretches.site_id = starts.site_id and stretches.valid_to >= starts.started_at;
    {% endif %}

{% endmacro %}
