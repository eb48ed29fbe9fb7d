{# The id of a cause, which holds while its code and pattern do. #}
{% macro cause_id(site_id, code, pattern) -%}
    left(md5(concat_ws(' ', {{ site_id }}, {{ code }}, {{ pattern }})), 16)
{%- endmacro %}

{#
    A phrase of the seed `cause_wording`, filled from a row of int_causes. A site's own text goes in as an argument of
    `format`, so braces in it stay as they are.
#}
{% macro filled(phrase) -%}
    format(
        replace(replace(replace(replace(
            {{ phrase }}, '{pattern}', '{0}'), '{value}', '{1}'), '{line}', '{2}'), '{hint}', '{3}'),
        coalesce(pattern, ''), left(coalesce(example.excerpt, ''), 200), coalesce(example.line::varchar, '?'),
        coalesce(example.hint, '')
    )
{%- endmacro %}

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
