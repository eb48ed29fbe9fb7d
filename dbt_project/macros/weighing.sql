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

{# What ties a finding, or the source that it echoes, to its row of int_cause_members. #}
{% macro fault_key(audit_id, code, pattern, url) -%}
    hash(concat_ws(' ', {{ audit_id }}, {{ code }}, {{ pattern }}, {{ url }}))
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
