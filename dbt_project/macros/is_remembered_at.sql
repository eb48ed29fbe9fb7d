{# Whether a stretch of a page is remembered at an audit: it lasts, and the settings still allow a check of the page. #}
{% macro is_remembered_at(stretch, audit) -%}
    {{ stretch }}.valid_from <= {{ audit }}.started_at
    and coalesce({{ stretch }}.valid_to, 'infinity') > {{ audit }}.started_at
    and (len({{ audit }}.include) = 0 or {{ has_prefix(stretch ~ '.url_key', audit ~ '.include') }})
    and (len({{ audit }}.exclude) = 0 or not {{ has_prefix(stretch ~ '.url_key', audit ~ '.exclude') }})
{%- endmacro %}
