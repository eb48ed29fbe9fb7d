-- What the ten rules say about each subject, and whether the site's settings ignore it.

{{ config(materialized='table') }}

{% set rule_names = [
    'sitemap_unreachable', 'sitemap_absent', 'too_many_urls', 'file_too_large', 'blocked_by_robots', 'not_in_robots',
    'missing_lastmod'
] + (['high_error_rate', 'noindex', 'canonical_mismatch'] if has_rows('pages') else []) %}

with audits as (

    select * from {{ ref('stg_audits') }}

),

rules as (

    select * from {{ ref('stg_trigger_rules') }}

),

verdicts as (

    {% for rule_name in rule_names %}
        select
            '{{ rule_name }}' as rule_name,
            *
        from {{ ref('trigger_' ~ rule_name) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

settings as (

    select
        audits.site_id,
        audits.audit_id,
        rules.rule_id,
        rules.rule_name,
        list_transform(
            list_filter(audits.ignore, lambda i: i.code is null or lower(i.code) = rules.rule_name),
            lambda i: coalesce(i.prefix, '')
        ) as ignored_prefixes
    from audits
    cross join rules

)

select
    settings.site_id,
    settings.rule_id,
    verdicts.* exclude (rule_name),
    verdicts.status = 'fail' and {{ has_prefix('verdicts.subject', 'settings.ignored_prefixes') }} as is_ignored
from verdicts
inner join settings on verdicts.audit_id = settings.audit_id and verdicts.rule_name = settings.rule_name
