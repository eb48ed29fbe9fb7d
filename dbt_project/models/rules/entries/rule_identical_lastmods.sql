-- Files whose dates are all the same.

{{ config(materialized='ephemeral') }}

with files as (

    select * from {{ ref('int_file_lastmods') }}

)

select
    audit_id,
    sitemap_id,
    'PROTOCOL_LASTMOD_ALL_IDENTICAL' as code,
    format('{:,} of {:,} dated URLs have the same lastmod.', commonest_count, dated_count) as message,
    commonest as excerpt
from files
where commonest_count / dated_count >= min_share
