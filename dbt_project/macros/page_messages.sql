{# The subject of a sentence on the last response of a row of `stg_pages`, followed by a space. #}
{% macro answering_page() -%}
    if(final_key = url_key, url || ' ', final_url || ', to which ' || url || ' redirects, ')
{%- endmacro %}

{# What the check of a row of `stg_pages` saw, for a finding's context. #}
{% macro observed_answer() -%}
    to_json(struct_pack(http_status, final_status, final_url, error_class, is_cut))::varchar
{%- endmacro %}
