{# What a row of `page_versions` with a `fault` does, as the end of a sentence that names the page. #}
{% macro fault_phrase(page) -%}
    concat('redirects to ' || if({{ page }}.fault in ('loop', 'home'), null, {{ page }}.redirect_key) || ', which ', case
        when {{ page }}.fault = 'loop' then 'redirects without end'
        when {{ page }}.fault = 'home' then 'redirects to the home page'
        when {{ page }}.fault = 'noindex' then 'is noindex'
        when {{ page }}.fault in ('canonical', 'other host') then 'names ' || {{ page }}.final_canonical_key || ' as canonical'
        when {{ page }}.final_status >= 300 then 'answers ' || {{ page }}.final_status
        when {{ page }}.fault = 'gone' then 'shows an error page'
        else 'cannot be fetched'
    end)
{%- endmacro %}

{# Whether the directives of a row of `page_versions` include one of these. #}
{% macro has_directive(version, names) -%}
    coalesce(list_has_any(string_split({{ version }}.robots, ', '), {{ names }}), false)
{%- endmacro %}

{#
    The list of ways in which a version of a page is worse than an earlier one. A new title counts as `shared title`
    here, and only `page_changes` can tell whether it is shared.
#}
{% macro losses(old, new) -%}
    [
        if({{ old }}.canonical is not null and {{ new }}.canonical is null, 'canonical', null),
        if({{ old }}.head_title is not null and {{ new }}.head_title is null, 'title', null),
        if({{ old }}.head_title <> {{ new }}.head_title, 'shared title', null),
        if({{ old }}.description <> '' and {{ new }}.description = '', 'description', null),
        if(
            {{ old }}.text_length >= {{ var('min_lost_text') }} and {{ new }}.text_length < {{ old }}.text_length / 2,
            'text', null
        ),
        if({{ has_directive(new, ['nofollow']) }} and not {{ has_directive(old, ['nofollow']) }}, 'nofollow', null)
    ]
{%- endmacro %}

{# The main text of a row of `page_versions` in short, such as "1,520 characters (3fa9c1)". #}
{% macro text_summary(prefix) -%}
    concat({{ number_of(prefix ~ 'text_length', "'character'") }}, ' (' || right({{ prefix }}words_hash, 6) || ')')
{%- endmacro %}

{# Whether something happened at an audit, or in the `incident_days` before it. #}
{% macro is_recent(instant, audit) -%}
    ({{ instant }} <= {{ audit }}.started_at and {{ instant }} > {{ audit }}.started_at - to_hours(24 * {{ var('incident_days') }}))
{%- endmacro %}
