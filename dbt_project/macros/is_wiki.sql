{# Whether a page's generator meta tags name a wiki, such as MediaWiki or DokuWiki. NULL if they were not recorded. #}
{% macro is_wiki(generators) -%}
    contains(lower(array_to_string({{ generators }}, ' ')), 'wiki')
{%- endmacro %}
