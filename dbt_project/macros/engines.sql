{# The day of an instant, in UTC. #}
{% macro utc_day(instant) -%}
    timezone('UTC', {{ instant }})::date
{%- endmacro %}

{#
    The page that a logged request was for, given a row of `int_engine_audits`. A log without hosts is taken to be of
    the site's `url`. Where that redirects, as to www, whatever was not redirected was asked of the other origin.
#}
{% macro requested_page(request, audit) -%}
    case
        when
            {{ audit }}.home_origin <> {{ audit }}.site_origin
            and starts_with({{ request }}.url, {{ audit }}.site_origin || '/')
            and coalesce({{ request }}.status not in (301, 302, 303, 307, 308), true)
            then {{ audit }}.home_origin || {{ request }}.url[length({{ audit }}.site_origin) + 1:]
        else {{ request }}.url
    end
{%- endmacro %}

{# Whether a site's logs would show a request for an address. They do not keep the value of a secret parameter. #}
{% macro is_logged(url_key, audit) -%}
    (
        list_contains({{ audit }}.logged_origins, {{ origin_of(url_key) }})
        and not regexp_matches(
            {{ url_key }},
            '(?i)[?&;](([^=&]*[_-])?(token|secret|password|passwd|signature|credential)'
            || '|api[_-]?key|auth|jwt|session[_-]?id|phpsessid|jsessionid)='
        )
    )
{%- endmacro %}
