-- The seed `language_subtags`, typed.

{{ config(materialized='ephemeral') }}

select
    kind::varchar as kind,
    subtag::varchar as subtag,
    is_known::boolean as is_known,
    likely::varchar as likely
from {{ ref('language_subtags') }}
