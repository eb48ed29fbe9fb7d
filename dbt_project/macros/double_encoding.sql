{# A regular expression for an ampersand that is still XML-escaped after parsing, as `&amp;amp;` is. #}
{% macro escaped_ampersand() -%}
    &(?:amp(?:;|%3[Bb])|#0*38;|#x26;)+
{%- endmacro %}

{# A cheap test that every URL passes which `encoded_once` would change. #}
{% macro may_be_encoded_twice(url) -%}
    regexp_matches({{ url }}, '%25|&(amp|#)')
{%- endmacro %}

{#
    A URL with its second encoding undone: /gr%25C3%25BCn?a=1&amp;b=2 gives /gr%C3%BCn?a=1&b=2.

    Each path segment and each parameter is judged on its own. `%25` also stands for a real percent sign, as in
    /100%25beef, so it must begin a space, a UTF-8 sequence or, unless it follows a digit, a punctuation mark. A part
    that holds a slash is a URL inside the URL, and is rightly encoded twice.
#}
{% macro encoded_once(url) -%}
    {%- set again = '%(25)+' -%}
    {%- set signs = [
        again ~ '20',
        again ~ '(C[2-9A-F]|D[0-9A-F]|E[0-9A-F]|F[0-4])' ~ again ~ '[89AB][0-9A-F]',
        '(^|\\D)' ~ again ~ '(2[1-46-9A-C]|3[A-F]|40|5[BDE]|7[B-E])',
    ] -%}
    regexp_replace(array_to_string(list_transform(
        regexp_extract_all(split_part({{ url }}, '?', 1), '[^/]+|/') || regexp_extract_all(
            regexp_extract({{ url }}, '(?s)\?.*'), '[^&]+|&'
        ),
        lambda part: if(
            regexp_matches(part, '(?i){{ signs | join("|") }}') and not regexp_matches(part, '(?i)/|%2F'),
            regexp_replace(part, '%(?:25)+([0-9A-Fa-f]{2})', '%\1', 'g'),
            part
        )
    ), ''), '{{ escaped_ampersand() }}', '&', 'g')
{%- endmacro %}

{#
    Whether a check shows that a URL which looks encoded twice is the page's real address. Servers ignore a parameter
    named `amp;page`, so a URL with an escaped ampersand must also be the page's canonical.
#}
{% macro works_as_written(url, state) -%}
    is_ok and {{ state }} not in ('soft_404', 'canonical_elsewhere')
    and (canonical_matches_loc or not regexp_matches({{ url }}, '{{ escaped_ampersand() }}'))
{%- endmacro %}
