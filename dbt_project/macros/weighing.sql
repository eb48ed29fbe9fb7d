{#
    The first of the `entries` of int_acceptances that accepts a code at an address, or NULL. The address is tried as
    written, as its identity key and decoded, and each of those whole and from its path on.
#}
{% macro acceptance(entries, code, url, url_key='null') -%}
    {% set addresses = '[' ~ url ~ ', ' ~ url_key ~ ', try(url_decode(' ~ url ~ '))]' -%}
    case when len({{ entries }}) > 0 then list_filter({{ entries }}, lambda entry: case
        when entry.code <> upper({{ code }}) then false
        when len(entry.shapes) = 0 then true
        else list_bool_and(list_transform(entry.shapes, lambda shape: list_contains(list_transform(
            {{ addresses }},
            lambda address: if(starts_with(shape, '/'), regexp_replace(address, '^https?://[^/]*', ''), address)
            like shape escape '^'
        ), true)))
    end)[1] end
{%- endmacro %}

{# A severity's place from the worst, which is 1. #}
{% macro severity_order(severity) -%}
    list_position(['fatal', 'error', 'warning', 'info'], {{ severity }})
{%- endmacro %}
