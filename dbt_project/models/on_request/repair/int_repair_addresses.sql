-- For each suspect address, the corrected address or the reason why it is unusable. An address that has no row here is
-- written unchanged.

{{ config(materialized='table') }}

{% set previews = '(staging|stage|stg|dev|test|preview|uat|qa)\\d*' %}

with suspects as (

    select * from {{ ref('int_repair_suspects') }}

),

files as (

    select * from {{ ref('int_repair_files') }}

),

real_pages as (

    select url_key from {{ ref('int_repair_answers') }}
    where state = 'ok'

),

literal_pages as (

    {% if has_rows('pages') %}
        select distinct url_key from {{ ref('int_page_checks') }}
        where {{ works_as_written('url', 'state') }}
    {% else %}
        select null::varchar as url_key
    {% endif %}

),

-- Media stay as they are: their files often do have an escape in their names, and no check would show it.
decoded as (

    select
        suspects.*,
        -- An ampersand written as `&#038;` looks like the start of a fragment, which `absolute_url` lacks.
        suspects.absolute_url || regexp_extract(suspects.written, '^[^#]*&(#(?:0*38|x26);.*)', 1) as whole_url,
        case
            when suspects.kind <> 'media' and literal_pages.url_key is null and {{ may_be_encoded_twice('whole_url') }}
                then nullif({{ encoded_once('whole_url') }}, whole_url)
        end as meant_url
    from suspects
    left join literal_pages on suspects.absolute_url = literal_pages.url_key

),

parts as (

    select
        suspects.*,
        files.* exclude (sitemap_id),
        regexp_replace(suspects.absolute_url, '^([^/]*//)(?:[^/]*@)?([^/]*).*', '\1\2') as origin,
        regexp_replace(coalesce(suspects.meant_url, suspects.absolute_url), '^[^/]*//[^/]*|#.*', '', 'g') as path,
        {{ host_of('origin') }} as host,
        regexp_replace({{ host_of('files.known_origin') }}, '^www\.', '') as site_host,
        {{ is_on_development_host('origin') }}
        and host <> coalesce(site_host, '') and not list_contains(files.allow_hosts, host) as is_unreachable
    from decoded as suspects
    inner join files on suspects.sitemap_id = files.sitemap_id

),

-- `is_moved` means that the address is moved to the sitemap's own origin. Development and preview hosts always are.
-- Another scheme or `www.` is corrected only if the user gave a base URL, because the address from which the sitemap
-- was fetched does not show which spelling the site prefers.
mended as (

    select
        *,
        coalesce(origin <> known_origin and (
            is_unreachable
            or (kind <> 'media' or list_contains(wrong_origins, origin))
            and regexp_replace(host, '^{{ previews }}\.', '') = site_host and host <> site_host
            or is_at_base_url and (
                list_contains(wrong_origins, origin) or {{ site_name('origin') }} = {{ site_name('known_origin') }}
            )
        ), false) as is_moved,
        if(is_moved, known_origin, origin) || {{ escaped('path') }} as new_key,
        case
            when
                not is_moved and not is_relative and meant_url is null
                and regexp_full_match(written, '(?i)[a-z]+://[a-z0-9.:-]+([/?]{{ address_text() }})?')
                then written
            when kind = 'media' and contains(written, '#')
                then new_key || '#' || {{ escaped("regexp_extract(written, '#(.*)', 1)") }}
            else new_key
        end as new_url
    from parts

),

judged as (

    select
        mended.*,
        case
            when absolute_url is null then 'not_absolute'
            when is_unreachable and not is_moved then 'unreachable'
            when kind = 'media' then null
            when strlen(new_url) not between {{ var('min_url_length') }} and {{ var('max_url_length') }} then 'length'
            when regexp_matches(new_key, '{{ placeholder_segment(only_certain=true) }}') and real_pages.url_key is null
                then 'template'
            when
                kind = 'page' and usual_origin = known_origin and not is_moved
                and not ends_with('.' || host, '.' || site_host) and not ends_with(site_host, '.' || host)
                and not list_contains(granted_origins, origin) and not list_contains(hosts, host)
                then 'other_site'
        end as fault_kind
    from mended
    left join real_pages on mended.new_key = real_pages.url_key

)

select
    sitemap_id,
    kind,
    written,
    fault_kind,
    case fault_kind
        when 'not_absolute' then 'It is not an absolute http(s) address, and cannot be made into one.'
        when 'unreachable'
            then 'It is on ' || host || ', which no search engine can reach, and the base URL is not known.'
        when 'length'
            then format('With {:,} characters, its length is outside what the protocol allows.', strlen(new_url))
        when 'template' then 'Its path holds a route template.'
        when 'other_site' then 'It is on another site, ' || host || '.'
    end as fault,
    case when fault_kind is null then new_url end as url,
    case when fault_kind is null then new_key end as url_key,
    case
        when fault_kind is not null or new_url = written then null
        when is_relative then 'The address was relative.'
        when is_moved then 'The address was on ' || origin || ', and the site is on ' || known_origin || '.'
        when meant_url is not null then 'The address was encoded twice.'
        when contains(written, '#') then 'The address had a #fragment, which search engines ignore.'
        when regexp_matches(written, '^[^/]*//[^/]*@') then 'The address held a user name or password.'
        else 'The address held characters that a URL cannot contain as they are.'
    end as note
from judged
