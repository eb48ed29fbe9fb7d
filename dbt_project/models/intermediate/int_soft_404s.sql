-- Fetched pages whose last response is a 2xx that shows the site's error page or its catch-all.

{{ config(materialized='ephemeral') }}

{# Only a title on a nearly empty page is judged by its words. All else is compared with the site's own error page. #}
{% set not_found = [
    '(^|[|:–—·-] )((error|fehler|erreur|errore|erro|ошибка) )?404( error)?($|[:!.]| [|–—·-])',
    'not found|(not|cannot|can.t|couldn.t) be found|page (does not|doesn.t) exist',
    'nicht gefunden|introuvable|non trouvée?|no encontrad[ao]|não encontrad[ao]|non trovat[ao]|niet gevonden',
    'hittades inte|ikke fundet|ikke funnet|ei löytynyt|nie znaleziono|nenalezena|nem található|bulunamadı',
    'не найден|не знайден|δεν βρέθηκε|tidak ditemukan|không tìm thấy|غير موجود',
    '見つかりません|찾을 수 없|页面不存在|页面未找到|找不到[页頁网網]',
] %}

with pages as (

    select
        audit_id,
        url_key,
        final_key,
        -- Where an old address leads says nothing about what is there.
        if(selection = 'departed', final_key, url_key) as own_key,
        title,
        head_title,
        text_length,
        words_hash,
        final_content_hash,
        has_scripts,
        has_heading,
        {{ origin_of('final_key') }} as origin
    from {{ ref('stg_answers') }}
    where error_class is null and text_length is not null and not is_cut

),

error_pages as (

    select
        audit_id,
        unnest(error_pages) as error_page
    from {{ ref('stg_coverage') }}

),

-- A catch-all is often the home page: that of the host, of a language, or of the folder in which the site lies.
homes as (

    select
        audit_id,
        final_key as home_key
    from pages
    where regexp_matches(own_key, '^https?://[^/]*/([a-z]{2}([-_][a-zA-Z]{2,4})?(/|$))?(index\.\w+)?$')
    union
    select
        audit_id,
        unnest(home_keys) as home_key
    from {{ ref('stg_audits') }}
    union
    select
        audit_id,
        regexp_replace(error_page.url, '[^/]*$', '') as home_key
    from error_pages

),

compared as (

    select
        pages.*,
        homes.home_key is not null as is_home,
        coalesce(pages.title, '') = coalesce(error_page.title, '') as has_its_title,
        coalesce(pages.head_title, '') = coalesce(error_page.head_title, '') as has_its_head_title,
        pages.final_content_hash = error_page.final_content_hash
        or pages.words_hash = error_page.words_hash as has_its_words,
        -- An error page may repeat the address that was asked for.
        abs(pages.text_length - error_page.text_length)
        <= error_page.text_length / 5 + abs(length(pages.final_key) - length(error_page.url)) as has_its_length,
        regexp_matches(pages.final_key, '^https?://[^/]*(/[a-z]{2})?/(404|not-found)(\.\w+|/)?$') as has_error_address,
        -- A catch-all that leads to a real page, or names it as canonical, does not make that page an error.
        error_page.final_status = 200 and not has_error_address
        and list_contains(list_append(error_page.named_keys, error_page.final_key), pages.final_key) as is_original,
        -- On a site that answers 404 where it should, /errors/404-not-found/ is an article, however short.
        error_page.final_status in (404, 410) and not has_error_address
        and regexp_matches(lower({{ bare_path('pages.final_key') }}), '\b404\b|not.?found') as is_about_errors
    from pages
    left join error_pages on pages.audit_id = error_pages.audit_id and pages.origin = {{ origin_of('error_page.url') }}
    left join homes on pages.audit_id = homes.audit_id and pages.final_key = homes.home_key

),

origins as (

    select
        audit_id,
        origin,
        bool_and(has_its_title and has_its_length) as is_uniform,
        -- A title such as the site's name stands on real pages too, and so proves nothing.
        is_uniform or bool_or(has_its_title and (is_home or not has_its_length)) as is_title_shared
    from compared
    group by all

),

judged as (

    select
        compared.*,
        has_its_title and has_its_length
        and (has_its_words or (has_its_head_title and title is not null and not origins.is_title_shared))
            as is_like_error_page,
        -- A site that scripts build serves one shell for every address, real or not.
        has_scripts and (origins.is_uniform or (not has_heading and text_length < 60)) as is_shell,
        text_length < 300 and is_about_errors is not true
        and regexp_matches(lower(concat_ws(' | ', title, head_title)), '{{ not_found | join("|") }}') as says_not_found
    from compared
    inner join origins on compared.audit_id = origins.audit_id and compared.origin = origins.origin

)

select
    audit_id,
    url_key,
    if(says_not_found, 'title', 'error_page') as evidence
from judged
where not is_home and (says_not_found or (is_like_error_page and not is_shell and not is_original))
