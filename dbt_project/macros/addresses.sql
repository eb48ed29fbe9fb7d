{# The origin (scheme, host and port) of a `url_key`, which is a URL in normalized form. #}
{% macro origin_of(key) -%}
    regexp_extract({{ key }}, '^https?://[^/]*')
{%- endmacro %}

{# The path and query of a `url_key`, without a trailing slash: https://a.test/b/?c=1 gives /b?c=1. #}
{% macro bare_path(key) -%}
    regexp_replace(regexp_replace({{ key }}, '^https?://[^/]*', ''), '/(\?|$)', '\1')
{%- endmacro %}

{#
    Classifies how the `url_key` `other` differs from `key`. If the path or query differs, the result is `home` when
    `other` is a home page, else `other`. If not, it names the first difference: `host`, `scheme` or `slash`.
#}
{% macro difference_kind(key, other) -%}
    case
        when coalesce({{ bare_path(key) }} <> {{ bare_path(other) }}, true)
            then if({{ bare_path(other) }} = '', 'home', 'other')
        when split_part({{ key }}, '/', 3) <> split_part({{ other }}, '/', 3) then 'host'
        when split_part({{ key }}, ':', 1) <> split_part({{ other }}, ':', 1) then 'scheme'
        else 'slash'
    end
{%- endmacro %}

{# The path of a `url_key` without what often varies for one page: /About/, /about.html and /about?a=1 give /about. #}
{% macro page_name(key) -%}
    lower(regexp_replace({{ key }}, '^https?://[^/]*|(/index)?(\.(html?|php))?/?(\?.*)?$', '', 'g'))
{%- endmacro %}

{#
    Splits a `url_key` at the first folder that is named like a version: https://a.test/docs/1.0/a gives the `manual`
    https://a.test/docs, the `version` 1.0 and the `page` /a. All three are empty if there is no such folder.
#}
{% macro versioned(key) -%}
    regexp_extract(
        {{ key }},
        '(?i)^(https?://[^/]*(?:/[^/]*)*?)/((?:[a-z]+-)?[rv]?\d+(?:[._](?:\d+|x))+[\w.-]*|v?\d{1,2}|20\d\d'
        || '|latest|stable|current|next|dev|devel|nightly|beta|trunk|main|master)(/.*)$',
        ['manual', 'version', 'page']
    )
{%- endmacro %}
