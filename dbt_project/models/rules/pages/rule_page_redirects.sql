-- Pages that redirect to another URL or redirect endlessly, and pages that the address guard refused to fetch.

{{ config(materialized='ephemeral') }}

{% set word = '(log[-_]?(in|on)|sign[-_]?in|authorize|sso|anmelden|connexion)' %}
{% set login = '(?i)//(' ~ word ~ '|auth)\\.|[/:](wp-|user)?' ~ word ~ '(\\.[a-z]+)?/?$' %}

with pages as (

    select
        *,
        -- For example "301 -> 200 refresh -> 200". The last URL has no status if it gave no response.
        list_transform(list_zip(redirect_statuses, refresh_delays), lambda hop: hop[1] || case
            when hop[2] = 0 then ' refresh'
            when hop[2] > 0 then ' refresh after ' || hop[2] || ' s'
            else ''
        end) as hops,
        ' (' || nullif(array_to_string(hops, ' -> '), '') || ')' as statuses,
        ' by way of ' || nullif(array_to_string(redirect_chain[2:-2], ', '), '') as stops,
        {{ difference_kind('url_key', 'final_key') }} as difference,
        regexp_matches(split_part(final_key, '?', 1), '{{ login }}')
        and not regexp_matches(url_key, '{{ login }}') as leads_to_login,
        -- A query leads to the same page if the title is the same, or if it only names the way back, as ?next=/a does.
        title is not null or contains(try(url_decode(split_part(final_key, '?', 2))), {{ bare_path('url_key') }})
            as ignores_query,
        count_if(selection in ('panel', 'rotation', 'recheck')) over (
            partition by audit_id, if(ignores_query, split_part(final_key, '?', 1), final_key), title
        ) >= {{ var('min_converging_pages') }} as converges
    from {{ ref('int_page_checks') }}
    where is_redirected or error_class = 'refused'

)

select
    audit_id,
    url_key,
    case
        when error_class = 'refused' then 'PAGE_SSRF_BLOCKED'
        when is_loop then 'PAGE_REDIRECT_LOOP'
        when state = 'looping' then 'PAGE_REDIRECT_CHAIN'
        else 'PAGE_STATUS_REDIRECT'
    end as code,
    if(code = 'PAGE_STATUS_REDIRECT', concat(url, ' redirects to ', final_url, stops, statuses, '.'), error) as message,
    if(state = 'looping', array_to_string(redirect_chain, ' -> '), final_url) as excerpt,
    case
        when code <> 'PAGE_STATUS_REDIRECT' then null
        when difference not in ('other', 'home') then difference
        when leads_to_login then 'to a login'
        when difference = 'other' and converges then 'to one page'
        else difference
    end as pattern,
    {{ observed_answer() }} as observed
from pages
