-- The submissions in the ledger.

select * from {{ source('sitemap_audit', 'submissions') }}
