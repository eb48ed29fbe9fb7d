-- The alerts in the ledger.

select * from {{ source('sitemap_audit', 'alerts') }}
