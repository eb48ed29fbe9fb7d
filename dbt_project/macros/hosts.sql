{# The host of a `url_key` or an origin, without a user name or a port. #}
{% macro host_of(key) -%}
    regexp_extract({{ key }}, '^https?://(?:[^/]*@)?(\[[^/]*\]|[^/:]*)', 1)
{%- endmacro %}

{# Whether the host of a `url_key` or an origin is a local name, or a loopback or private IP address. #}
{% macro is_on_development_host(key) -%}
    regexp_matches(
        {{ key }},
        '^https?://([^/]*@)?(localhost|[^/]*\.(localhost|local)|0\.0\.0\.0|(10|127)(\.\d+){3}'
        || '|(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[(::1?|f([cd].|e[89ab]).:[^/]*)\])\.?(:\d+)?(/|$)'
    )
{%- endmacro %}

{# A host and its `www` twin give the same name. #}
{% macro without_www(host) -%}
    regexp_replace({{ host }}, '^www\.', '')
{%- endmacro %}
