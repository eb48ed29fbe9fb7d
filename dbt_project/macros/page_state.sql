{#
    The state of a URL. `page` is its row of `int_known_pages`, which a URL that was never checked lacks. robots.txt is
    matched for every URL in every audit, so `blocked` is added here and not remembered.
#}
{% macro page_state(is_blocked, page) -%}
    case
        when {{ page }}.page_state not in ('fine', 'unknown') then {{ page }}.page_state
        when {{ is_blocked }} then 'blocked'
        else coalesce({{ page }}.page_state, 'unknown')
    end
{%- endmacro %}

{# The same in the coarser terms of the published column `state`, where `blocked` comes first and unknown is NULL. #}
{% macro coarse_state(is_blocked, page) -%}
    if({{ is_blocked }}, 'blocked', case {{ page }}.page_state
        when 'fine' then 'indexable'
        when 'looping' then 'redirected'
        when 'soft_404' then 'error'
        when 'canonical_elsewhere' then 'canonicalized'
        else nullif({{ page }}.page_state, 'unknown')
    end)
{%- endmacro %}

{#
    Whether a row of `stg_answers` met a rate limit, a bot challenge or our address guard. Those say nothing about the
    page itself.
#}
{% macro is_withheld() -%}
    coalesce(final_status = 429 or error_class in ('challenge', 'refused'), false)
{%- endmacro %}

{# Whether a row of `stg_answers` is the empty shell of a JavaScript app, which is the same for every URL. #}
{% macro is_empty_shell() -%}
    coalesce(has_scripts and (awaits_scripts or text_length = 0), false)
{%- endmacro %}

{# Whether the request without cookies of a row of `stg_answers` or `stg_sources` was refused for good, as with a 403. #}
{% macro is_refused_without_cookies() -%}
    (cookieless.error_class = 'http_status' and cookieless.status < 500 and cookieless.status not in (408, 429))
{%- endmacro %}
