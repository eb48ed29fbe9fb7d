{# The scheme, host and port of an identity key. #}
{% macro origin_of(key) -%}
    regexp_extract({{ key }}, '^https?://[^/]*')
{%- endmacro %}

{# An identity key without its origin and without the slash that ends its path. #}
{% macro bare_path(key) -%}
    regexp_replace(regexp_replace({{ key }}, '^https?://[^/]*', ''), '/(\?|$)', '\1')
{%- endmacro %}

{# How the identity key `other` differs from `key`: `home`, `other`, or only in `host`, `scheme` or `slash`. #}
{% macro difference_kind(key, other) -%}
    case
        when coalesce({{ bare_path(key) }} <> {{ bare_path(other) }}, true)
            then if({{ bare_path(other) }} = '', 'home', 'other')
        when split_part({{ key }}, '/', 3) <> split_part({{ other }}, '/', 3) then 'host'
        when split_part({{ key }}, ':', 1) <> split_part({{ other }}, ':', 1) then 'scheme'
        else 'slash'
    end
{%- endmacro %}
