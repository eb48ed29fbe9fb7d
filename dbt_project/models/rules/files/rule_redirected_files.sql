-- Sitemap addresses that were named somewhere and redirect.

{{ config(materialized='ephemeral') }}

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
-- A redirect back to the same address only sets a cookie.
where provenance <> 'guessed-path' and redirect_chain[1] <> redirect_chain[-1]
