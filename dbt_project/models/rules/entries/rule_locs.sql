-- Entries whose loc is not a well-written absolute address.

with entries as (

    select * from {{ ref('stg_entries') }}

),

-- One cheap test clears nearly every entry.
suspects as (

    select
        *,
        regexp_matches(loc, '%($|[^0-9A-Fa-f]|.$|.[^0-9A-Fa-f])') as has_broken_escape,
        regexp_extract(loc, '[\x01-\x20\x7f"\\`<>^{|}]') as unsafe_character
    from entries
    where
        loc is not null
        and (
            url is null
            or strlen(loc) > least({{ var('max_url_length') }}, {{ var('yandex_max_decoded_url_length') }})
            or not regexp_full_match(loc, '(?:[!$&-;=?A-\[\]_a-z~]|%[0-9A-Fa-f]{2})*')
        )

),

judged as (

    select
        audit_id,
        sitemap_id,
        position,
        loc,
        url_key,
        coalesce(loc_line, line) as loc_line,
        unnest(case
            when not regexp_matches(loc, '^[Hh][Tt][Tt][Pp][Ss]?://')
                then [{
                    'code': 'PROTOCOL_URL_NOT_ABSOLUTE',
                    'message': '"' || loc || '" does not start with http:// or https://.'
                }]
            when url is null
                then [{ 'code': 'PROTOCOL_URL_NO_HOST', 'message': '"' || loc || '" has no usable host.' }]
            else [
                case
                    when length(loc) > {{ var('max_url_length') }}
                        then {
                            'code': if(kind = 'text', 'PROTOCOL_TEXT_URL_TOO_LONG', 'PROTOCOL_URL_TOO_LONG'),
                            'message': format(
                                'The URL has {:,} characters, and the limit is {:,}.',
                                length(loc), {{ var('max_url_length') }}
                            )
                        }
                end,
                case
                    when
                        length(if(has_broken_escape, loc, coalesce(try(url_decode(loc)), loc)))
                        > {{ var('yandex_max_decoded_url_length') }}
                        then {
                            'code': 'PROTOCOL_URL_DECODED_TOO_LONG',
                            'message': format(
                                'Decoded, the URL has more than {:,} characters.',
                                {{ var('yandex_max_decoded_url_length') }}
                            )
                        }
                end,
                case
                    when has_broken_escape
                        then {
                            'code': 'PROTOCOL_URL_INVALID_ESCAPE',
                            'message': loc || ' holds a % that two hexadecimal digits do not follow.'
                        }
                end,
                case
                    when unsafe_character <> ''
                        then {
                            'code': 'PROTOCOL_URL_NOT_ESCAPED',
                            'message': format(
                                '{} holds a character that must be written as {}.', loc, url_encode(unsafe_character)
                            )
                        }
                    when strlen(loc) > length(loc)
                        then {
                            'code': 'PROTOCOL_URL_NOT_ESCAPED',
                            'message': format(
                                'The URL holds characters outside ASCII. Encoded, it is {}.',
                                url_key || if(contains(loc, '#'), '#' || url_encode(split_part(loc, '#', 2)), '')
                            ),
                            -- Search engines encode these themselves.
                            'severity': 'info'
                        }
                end,
                case
                    when contains(loc, '#')
                        then { 'code': 'PROTOCOL_URL_FRAGMENT', 'message': loc || ' has a fragment.' }
                end,
                case
                    when regexp_matches(loc, '^[^/]*//[^/?#\\:@][^/?#\\]*@')
                        then { 'code': 'PROTOCOL_URL_USERINFO', 'message': loc || ' has a user name before its host.' }
                end
            ]
        end) as finding
    from suspects

)

select
    audit_id,
    sitemap_id,
    position,
    loc as url,
    url_key,
    finding.*,
    loc as excerpt,
    loc_line as line
from judged
where finding is not null
