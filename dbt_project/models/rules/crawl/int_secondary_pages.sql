-- Fetched pages that only show again what other pages hold. Sitemap generators leave them out on purpose, so they are
-- not reported as unlisted.

{{ config(materialized='ephemeral') }}

{% set month = '(19|20)[0-9][0-9]/(0[1-9]|1[0-2])' %}

select
    audit_id,
    url_key
from {{ ref('int_later_pages') }}
union
select
    audit_id,
    url_key
from {{ ref('stg_pages') }}
where
    -- The page around an uploaded file.
    list_contains(body_classes, 'attachment')
    or regexp_matches(url_key, '[?&]attachment_id=\d+(&|$)')
    -- A list of posts by date. A URL alone proves little: /reports/2024/05/ and /2024/ may be pages of their own.
    or list_has_all(body_classes, ['archive', 'date'])
    or regexp_matches(url_key, '^https?://[^/]*(/blog)?/{{ month }}(/|/index\.html)?$')
    or regexp_matches(url_key, '/archives?/{{ month }}(/\d\d)?(/|/index\.html)?$')
    -- Search results, and one page of a post's comments.
    or (list_contains(body_classes, 'search') and regexp_matches(url_key, '[?&]s=|/search/.'))
    or regexp_matches(url_key, '/comment-page-\d+/?$|[?&]cpage=\d+(&|$)')
    -- Another view of a wiki's page, as in ?title=Tea&redirect=no. `title` or `id` only names the page.
    or ({{ is_wiki('generators') }} and not regexp_full_match(url_key, '[^?]*(\?(title|id)=[^&]*)?'))
