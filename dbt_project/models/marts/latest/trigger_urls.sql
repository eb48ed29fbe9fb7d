with audits as (

    select * from {{ ref('stg_audits') }}
    where is_latest

),

failures as (

    select * from {{ ref('int_trigger_verdicts') }}
    where status = 'fail' and not is_ignored

),

failing_files as (

    select files.*
    from {{ ref('int_sitemap_files') }} as files
    semi join failures on files.audit_id = failures.audit_id and files.url = failures.subject and failures.rule_id = 9

),

urls as (

    select
        audit_id,
        rule_id,
        subject as url,
        null::varchar as sitemap_id,
        message
    from failures
    where rule_id in (6, 7, 10)

    union all

    select
        undated.audit_id,
        9 as rule_id,
        undated.url,
        undated.sitemap_id,
        'The entry has no lastmod.' as message
    from {{ ref('int_undated_urls') }} as undated
    semi join failing_files
        on undated.audit_id = failing_files.audit_id and undated.sitemap_id = failing_files.sitemap_id
    where not undated.is_ignored

    {% if has_rows('pages') %}
        union all

        select
            failing.audit_id,
            5 as rule_id,
            failing.url,
            failing.sitemap_id,
            failing.message
        from {{ ref('int_failing_urls') }} as failing
        semi join failures on failing.audit_id = failures.audit_id and failures.rule_id = 5
        where not failing.is_ignored
    {% endif %}

)

select
    audits.site_id,
    urls.audit_id,
    urls.rule_id::bigint as rule_id,
    urls.url,
    min(urls.sitemap_id) as sitemap_id,
    coalesce(min(urls.message), 'It does not answer 200.') as message
from urls
inner join audits on urls.audit_id = audits.audit_id
group by audits.site_id, urls.audit_id, urls.rule_id, urls.url
