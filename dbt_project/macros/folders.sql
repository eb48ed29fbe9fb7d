{#
    The folder that holds an address, at most eight levels down. For https://a.test/b/c and for https://a.test/b/c/
    that is https://a.test/b/. The home page has none, and gives ''.
#}
{% macro parent_folder(url_key) -%}
    regexp_extract(rtrim({{ url_key }}, '/'), '^https?://[^/]*/(?:[^/?]*/){0,8}')
{%- endmacro %}

{# A folder and all above it: https://a.test/b/ gives https://a.test/ and https://a.test/b/. #}
{% macro folder_and_above(folder) -%}
    list_transform(
        range(3, len(string_split({{ folder }}, '/'))),
        lambda depth: array_to_string(string_split({{ folder }}, '/')[:depth], '/') || '/'
    )
{%- endmacro %}
