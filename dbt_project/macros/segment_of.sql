{#
    The name of the segment with the longest prefix of an address's path. Where `segments` is empty, its top folder,
    such as /blog/.
#}
{% macro segment_of(url_key, segments) -%}
    {% set folder = "regexp_extract(" ~ url_key ~ ", '^https?://[^/]*(/[^/?]+/)', 1)" -%}
    case
        when len({{ segments }}) = 0 and contains({{ url_key }}, '%') then nullif({{ decoded(folder) }}, '')
        when len({{ segments }}) = 0 then nullif({{ folder }}, '')
        else list_max(list_transform(
            list_filter(
                {{ segments }}, lambda s: starts_with(regexp_replace({{ url_key }}, '^https?://[^/]*', ''), s.prefix)
            ),
            lambda s: { 'length': len(s.prefix), 'name': s.name }
        )).name
    end
{%- endmacro %}
