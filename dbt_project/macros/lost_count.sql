{#
    Aggregates removed rows of `url_changes` to the number of URLs that did not move. A URL has moved if it redirects
    permanently to a listed page. An audit may request only a random sample of them, which then stands for the rest: of
    1,000 removed URLs, with 90 of 100 requested ones moved, 100 are lost.
#}
{% macro lost_count(afterwards) -%}
    round(count(*) * coalesce(
        avg(({{ afterwards }} not in ('moved', 'chain'))::int) filter ({{ afterwards }} <> 'unknown'), 1
    ))::bigint
{%- endmacro %}
