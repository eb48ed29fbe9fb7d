{# The id of a cause. It stays the same from audit to audit while the site, code and pattern do. #}
{% macro cause_id(site_id, code, pattern) -%}
    left(md5(concat_ws(' ', {{ site_id }}, {{ code }}, {{ pattern }})), 16)
{%- endmacro %}

{# Whether a row of `int_caused_findings` is one of those from which a row of `int_causes` takes its URLs. #}
{% macro is_counted_in(finding, cause) -%}
    {{ finding }}.audit_id = {{ cause }}.audit_id
    and {{ finding }}.cause_id = {{ cause }}.cause_id
    and {{ finding }}.is_ignored = {{ cause }}.is_ignored
    and {{ finding }}.is_counted_echo = {{ cause }}.has_counted_echoes
    and {{ finding }}.is_echo = {{ cause }}.has_counted_echoes
{%- endmacro %}

{#
    Fills the placeholders of a phrase from the seed `cause_wording` with the values of a row of `int_causes`. Text from
    the site is passed as an argument of `format`, so any braces in it are not read as placeholders.
#}
{% macro filled(phrase) -%}
    format(
        {{ 'replace(' * 6 }}{{ phrase }}
        {%- for name in ['pattern', 'value', 'line', 'hint', 'message', 'values'] %}, '{{ "{" ~ name ~ "}" }}', '{{ "{" ~ loop.index0 ~ "}" }}'){% endfor %},
        coalesce(pattern, ''), left(coalesce(example.excerpt, ''), 200), coalesce(example.line::varchar, '?'),
        coalesce(example.hint, ''), rtrim(example.message, '.'), coalesce(excerpts, example.excerpt, '')
    )
{%- endmacro %}

{#
    The parent folder of a URL, at most eight levels deep. Both https://a.test/b/c and https://a.test/b/c/ give
    https://a.test/b/. The home page has no parent, and gives ''.
#}
{% macro parent_folder(url_key) -%}
    regexp_extract(rtrim({{ url_key }}, '/'), '^https?://[^/]*/(?:[^/?]*/){0,8}')
{%- endmacro %}

{# A list of a folder and its ancestors: https://a.test/b/ gives https://a.test/ and https://a.test/b/. #}
{% macro folder_and_above(folder) -%}
    list_transform(
        range(3, len(string_split({{ folder }}, '/'))),
        lambda depth: array_to_string(string_split({{ folder }}, '/')[:depth], '/') || '/'
    )
{%- endmacro %}
