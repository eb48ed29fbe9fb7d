{# The `subject_ref` of a file or a site. #}
{% macro subject_ref(address) -%}
    'sitemap://' || regexp_replace({{ address }}, '(?i)^https?://([^/?#]*@)?', '')
{%- endmacro %}

{# Text in which the password of every address is masked. #}
{% macro without_passwords(text) -%}
    if(contains({{ text }}, '@'), regexp_replace({{ text }}, '(//[^/?#\s:]*):[^/?#\s]+@', '\1:***@', 'g'), {{ text }})
{%- endmacro %}

{# Whether text is a W3C date-time. `instant` is the parser's reading, which is NULL for 30 February. #}
{% macro is_w3c_datetime(text, instant) -%}
    ({{ instant }} is not null and regexp_full_match(
        {{ text }},
        '\d{4}(-(0[1-9]|1[0-2])(-\d\d(T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d))?)?)?'
    ))
{%- endmacro %}

{# Whether the lastmod of a row of `stg_entries` is written as its kind of file demands: in RSS, by RFC 822. #}
{% macro has_valid_lastmod() -%}
    if(
        kind = 'rss2.0',
        lastmod is not null and regexp_full_match(
            lastmod_raw,
            '(?i)([a-z]{3}\s*,\s*)?\d\d?\s+[a-z]{3}\s+(\d\d){1,2}\s+\d\d:\d\d(:\d\d)?\s+'
            || '([+-]\d{4}|UTC?|GMT|[ECMP][SD]T|[A-IK-Z])'
        ),
        {{ is_w3c_datetime('lastmod_raw', 'lastmod') }}
    )
{%- endmacro %}

{# The four axes of a ruleset context as JSON text, from the columns of those names. #}
{% macro ruleset_context() -%}
    to_json(struct_pack(submission_channel, discovery_provenance, property_scope, authority_evidence))::varchar
{%- endmacro %}

{# Text without the white space that XML knows at its ends. #}
{% macro trimmed(text) -%}
    trim({{ text }}, e' \t\r\n')
{%- endmacro %}

{# A hreflang value as it was probably meant, so that ` X_Default` counts as an attempt at x-default. #}
{% macro hreflang_token(hreflang) -%}
    replace(lower({{ trimmed(hreflang) }}), '_', '-')
{%- endmacro %}

{# The address that a relative reference names, from the page whose identity key is `base` (RFC 3986, 5.2). #}
{% macro resolved(base, reference) -%}
    case
        when starts_with({{ reference }}, '//') then regexp_extract({{ base }}, '^https?:')
        when starts_with({{ reference }}, '/') then regexp_extract({{ base }}, '^https?://[^/]*')
        when starts_with({{ reference }}, '?') then split_part({{ base }}, '?', 1)
        else array_to_string(
            string_split(split_part({{ base }}, '?', 1), '/')[:-2 - len(regexp_extract_all({{ reference }}, '\.\./'))],
            '/'
        ) || '/'
    end || regexp_replace({{ reference }}, '^(\.\.?/)+|#.*', '', 'g')
{%- endmacro %}

{# A regular expression for a hreflang of the right shape in the usual letter case, as zh-Hant-TW is. #}
{% macro usual_hreflang() -%}
    [a-z]{2}(-[A-Z][a-z]{3})?(-([A-Z]{2}|[0-9]{3}))?
{%- endmacro %}

{# Whether an address holds a % that two hexadecimal digits do not follow. #}
{% macro has_broken_escape(url) -%}
    regexp_matches({{ url }}, '%($|[^0-9A-Fa-f]|.$|.[^0-9A-Fa-f])')
{%- endmacro %}

{# Whether Google can fetch an image or a video from an address. It takes FTP as well as HTTP. #}
{% macro is_media_address(url) -%}
    regexp_matches({{ url }}, '(?i)^(https?|ftp)://[^/]')
{%- endmacro %}

{# The address of a row of `stg_sources`. A child that was found in a local folder has the one that its index gives. #}
{% macro listed_address() -%}
    if(local_path is null, requested_url, coalesce(served_key, requested_url))
{%- endmacro %}
