-- Listed pages that fail, redirect or are not indexable.

{{ needs_rows('pages') }}

with listed as (

    select * from {{ ref('int_listed_pages') }}

),

moves as (

    select
        audit_id,
        url_key,
        final_url,
        final_key
    from {{ ref('int_page_checks') }}
    where final_key <> url_key

),

last_response_findings as (

    select * from {{ ref('rule_page_answers') }}
    union all by name
    select * from {{ ref('rule_page_canonicals') }}
    union all by name
    select * from {{ ref('rule_page_soft_404s') }}
    union all by name
    select * from {{ ref('rule_page_targets') }}
    union all by name
    select * from {{ ref('int_page_noindexes') }}
    {% if has_rows('pages', 'len(canonicals) > 1') %}
        union all by name
        select * from {{ ref('rule_page_canonical_conflicts') }}
    {% endif %}
    {% if has_rows('pages', 'stray_canonical is not null') %}
        union all by name
        select * from {{ ref('rule_page_stray_canonicals') }}
    {% endif %}
    {% if has_rows('pages', 'len(blocked_resources) > 0') %}
        union all by name
        select * from {{ ref('rule_page_resources') }}
    {% endif %}
    {% if has_rows('pages', 'len(alternates) > 0') %}
        union all by name
        select * from {{ ref('rule_page_hreflang_links') }}
    {% endif %}

),

-- If listed page A redirects to B, a fault in B's response is reported with B's `url`. It is dropped if B is listed
-- too, because B then has its own findings. `url_key` stays that of A, whose next check confirms or resolves the
-- finding.
page_findings as (

    select
        findings.*,
        moves.final_url
    from last_response_findings as findings
    left join moves on findings.audit_id = moves.audit_id and findings.url_key = moves.url_key
    anti join listed on moves.audit_id = listed.audit_id and moves.final_key = listed.url_key
    union all by name
    select * from {{ ref('rule_page_redirects') }}

)

select
    listed.sitemap_id,
    coalesce(page_findings.final_url, listed.url) as url,
    page_findings.* exclude (final_url)
from page_findings
inner join listed on page_findings.audit_id = listed.audit_id and page_findings.url_key = listed.url_key
