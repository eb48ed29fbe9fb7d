{#
    A regular expression whose first group is the route template or missing value in an identity key. There, braces,
    angle brackets and spaces are percent-encoded. Square brackets may be.
#}
{% macro placeholder_segment() -%}
    {%- set name = '[A-Za-z_][\\w.]*' -%}
    {%- set templates = [
        '(\\[|%5[Bb]){1,2}((\\.\\.\\.)?[A-Za-z_][\\w-]*|object%20Object)(\\]|%5[Dd]){1,2}(\\.html?)?',
        '(:|%3[Aa])' ~ name ~ '[*+]?',
        '%7[Bb]' ~ name ~ '%7[Dd](\\.html?)?',
        '[^/?]*(%7[Bb]|\\$|%24)%7[Bb][^/?]+%7[Dd][^/?]*',
        'undefined|null',
    ] -%}
    ^https?://[^?]+?/({{ templates | join('|') }})(?:[/?]|$)
{%- endmacro %}
