-- Sitemap URLs that redirect. Guessed paths are skipped, because the site never published those URLs.

{{ config(materialized='ephemeral') }}
{{ needs_rows('sources where len(redirect_chain) > 0') }}

with sources as (

    select * from {{ ref('stg_sources') }}

)

select
    audit_id,
    sitemap_id,
    requested_url as url,
    'SITEMAP_REDIRECTED' as code,
    format('{} redirects to {}.', requested_url, final_url) as message,
    array_to_string(redirect_chain, ' -> ') as excerpt
from sources
-- A redirect back to the same URL usually just sets a cookie, and is not reported. Nor is a bot challenge's own.
where
    provenance <> 'guessed-path' and redirect_chain[1] <> redirect_chain[-1]
    and error_class is distinct from 'challenge'
