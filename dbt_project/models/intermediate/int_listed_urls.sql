-- Entries that name a page: those with a loc, in a file that is not an index.

select * from {{ ref('stg_entries') }}
where kind <> 'index' and loc is not null
