select
    site_id,
    site_url as url,
    -- Not the time of the build, which a rebuild could not repeat.
    finished_at as published_at
from {{ ref('stg_audits') }}
where is_latest
