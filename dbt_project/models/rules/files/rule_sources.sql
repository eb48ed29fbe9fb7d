-- Files that could not be fetched, are no sitemap, are oddly encoded or are too large.

with sources as (

    select
        *,
        regexp_replace(lower(charset), '[^a-z0-9]', '', 'g') as header_name,
        regexp_replace(lower(bom), '[^a-z0-9]', '', 'g') as bom_name,
        regexp_replace(lower(declared_encoding), '[^a-z0-9]', '', 'g') as declared_name,
        regexp_replace(lower(encoding), '[^a-z0-9]', '', 'g') as used_name,
        case
            when state = 'skipped' then 'DECOMPRESS_NOT_SITEMAP'
            when state = 'pending' then if(depth = 0 and error_class = 'offline', 'FETCH_FAILED', null)
            when error_class = 'timeout' then 'FETCH_TIMEOUT'
            when error_class = 'too_large' then 'FETCH_BODY_CEILING_EXCEEDED'
            when error_class = 'malformed_gzip' then 'UNSUPPORTED_MALFORMED_GZIP'
            when error_class = 'malformed_archive' then 'UNSUPPORTED_MALFORMED_ARCHIVE'
            when error_class = 'too_many_files' then 'DECOMPRESS_TOO_MANY_FILES'
            when error_class <> 'not_sitemap' then 'FETCH_FAILED'
            when error_class is null then null
            when format = 'html' then 'UNSUPPORTED_HTML_MASQUERADE'
            when root = 'feed' and provenance = 'child-of-index' then 'UNSUPPORTED_FEED'
            else 'UNSUPPORTED_ROOT'
        end as failure
    from {{ ref('stg_sources') }}

),

judged as (

    select
        audit_id,
        sitemap_id,
        unnest([
            case
                when failure is not null
                    then {
                        'code': failure,
                        'message': error,
                        'excerpt': if(status >= 400, 'HTTP ' || status, root),
                        'url': if(failure = 'UNSUPPORTED_FEED', requested_url, null)
                    }
                when state <> 'read' then null
                when kind = 'rss1.0'
                    then {
                        'code': 'UNSUPPORTED_ROOT',
                        'message': 'The file is an RSS 1.0 feed, which search engines do not take as a sitemap.',
                        'excerpt': root
                    }
                when kind in ('rss2.0', 'atom1.0', 'atom0.3')
                    then {
                        'code': 'ENGINE_UNSUPPORTED_SITEMAP_FORMAT',
                        'message': format('The file is a feed ({}), which Yandex does not take as a sitemap.', kind),
                        'excerpt': kind
                    }
            end,
            case
                -- A redirect back to the same address only sets a cookie.
                when provenance <> 'guessed-path' and redirect_chain[1] <> redirect_chain[-1]
                    then {
                        'code': 'SITEMAP_REDIRECTED',
                        'message': format('{} redirects to {}.', requested_url, final_url),
                        'excerpt': array_to_string(redirect_chain, ' -> '),
                        'url': requested_url
                    }
            end,
            case
                when state <> 'read' then null
                when used_name not in ('utf8', 'usascii', 'ascii')
                    then {
                        'code': 'ENCODING_CONFLICT',
                        'message': format('The file is encoded as {}, and the protocol asks for UTF-8.', encoding),
                        'excerpt': encoding
                    }
                when header_name <> bom_name or header_name <> declared_name
                    then {
                        'code': 'ENCODING_CONFLICT',
                        'message': format(
                            'The Content-Type header says {}, and the file itself says {}.',
                            charset, if(header_name <> bom_name, bom, declared_encoding)
                        ),
                        'excerpt': charset
                    }
            end,
            case
                -- A declared UTF-16 or UTF-32 leaves the byte order to the mark.
                when state = 'read' and declared_name not in (bom_name, regexp_replace(bom_name, '[lb]e$', ''))
                    then {
                        'code': 'ENCODING_BOM_DECLARATION_CONFLICT',
                        'message': format(
                            'The byte order mark says {}, and the XML declaration says {}.', bom, declared_encoding
                        ),
                        'excerpt': declared_encoding
                    }
            end,
            case
                when state = 'read' and kind <> 'index' and entry_count > {{ var('max_urls_per_file') }}
                    then {
                        'code': 'PROTOCOL_URL_COUNT_EXCEEDED',
                        'message': format(
                            'The file lists {:,} URLs, and the limit is {:,}.',
                            entry_count, {{ var('max_urls_per_file') }}
                        ),
                        'excerpt': entry_count::varchar
                    }
            end,
            case
                when state = 'read' and file_size > {{ var('max_file_bytes') }}
                    then {
                        'code': 'PROTOCOL_SIZE_EXCEEDED',
                        'message': format(
                            'The file has {:,} bytes uncompressed, and the limit is {:,}.',
                            file_size, {{ var('max_file_bytes') }}
                        ),
                        'excerpt': file_size::varchar
                    }
            end
        ]) as finding
    from sources

)

select
    audit_id,
    sitemap_id,
    finding.*
from judged
where finding is not null
