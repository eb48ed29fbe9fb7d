-- The status of each of the ten rules in each audit: the worst of its verdicts, or the reason why it has no verdict.

{{ config(materialized='table') }}

with audits as (

    select * from {{ ref('stg_audits') }}

),

rules as (

    select
        *,
        rule_id in (5, 7, 10) as needs_pages,
        case when rule_id in (1, 3, 4, 9) then 'file' when rule_id in (2, 8) then 'site' else 'URL' end as unit
    from {{ ref('stg_trigger_rules') }}

),

files as (

    select
        audit_id,
        count(*) as file_count,
        count(*) filter (not is_sitemap) as unread_count,
        count(*) filter (is_read and kind <> 'index') as listing_count
    from {{ ref('int_sitemap_files') }}
    group by all

),

tallies as (

    select
        audit_id,
        rule_id,
        count(*) filter (status = 'fail' and not is_ignored) as failing_subjects,
        count(*) filter (is_ignored) as ignored_subjects,
        count(*) filter (status = 'unknown') as unknown_subjects,
        sum(failed) filter (not is_ignored) as failed,
        sum(checked) as checked,
        nullif(sum(total), 0) as total,
        bool_or(status = 'pass' or total > 0) as is_judged,
        min({ 'subject': subject, 'message': message }) filter (status = 'fail' and not is_ignored) as first_failure,
        min({ 'subject': subject, 'message': message }) filter (status = 'unknown') as first_unknown,
        min(message) filter (status = 'pass') as pass_message
    from {{ ref('int_trigger_verdicts') }}
    group by all

),

-- Rule 5 tests a rate, so accepted URLs are removed before its verdict. Count them here to report how many there are.
accepted_failures as (

    {% if has_rows('pages') and has_rows('audits', 'len(ignore) > 0') %}
        select
            audit_id,
            count(distinct url_key) as url_count
        from {{ ref('int_failing_urls') }}
        where is_ignored
        group by all
    {% else %}
        select
            null::varchar as audit_id,
            0 as url_count
    {% endif %}

),

unchecked as (

    {% if has_rows('batch', 'not is_latest') %}
        select
            audit_id,
            rule_id,
            min(url) as url
        from {{ ref('int_unchecked_failures') }}
        group by all
    {% else %}
        select
            null::varchar as audit_id,
            0 as rule_id,
            null::varchar as url
    {% endif %}

),

-- Rule 2's verdict tells whether the site has a sitemap for the other rules to check.
searches as (

    select
        audit_id,
        status,
        message
    from {{ ref('int_trigger_verdicts') }}
    where rule_id = 2

),

cases as (

    select
        audits.site_id,
        audits.audit_id,
        audits.site_url,
        audits.distinct_url_count,
        rules.*,
        tallies.failing_subjects,
        greatest(tallies.ignored_subjects, accepted_failures.url_count, 0)::bigint as ignored,
        tallies.failed,
        coalesce(tallies.checked, 0)::bigint as checked,
        -- Files that could not be read count towards the total, though not as checked.
        coalesce(case
            when rules.rule_id = 4 then files.file_count
            when rules.rule_id in (3, 9) then coalesce(tallies.total, 0) + files.unread_count
            when rules.unit = 'URL' then coalesce(tallies.total, audits.distinct_url_count)
            else tallies.total
        end, 0)::bigint as total,
        coalesce(tallies.first_failure, tallies.first_unknown) as example,
        tallies.pass_message,
        searches.message as search_message,
        files.unread_count,
        unchecked.url as unchecked_url,
        case
            when tallies.failing_subjects > 0 then 'failing'
            when tallies.unknown_subjects > 0 then 'undecided'
            when unchecked.url is not null then 'not_rechecked'
            when tallies.is_judged then 'clean'
            when searches.status = 'fail' then 'no_sitemap'
            when searches.status = 'unknown' then 'inconclusive_search'
            when files.unread_count > 0 and (files.listing_count = 0 or not rules.needs_pages) then 'unread'
            when rules.needs_pages then 'no_page_checked'
            else 'nothing_to_judge'
        end as outcome
    from audits
    cross join rules
    inner join searches on audits.audit_id = searches.audit_id
    left join files on audits.audit_id = files.audit_id
    left join tallies on audits.audit_id = tallies.audit_id and rules.rule_id = tallies.rule_id
    left join unchecked on audits.audit_id = unchecked.audit_id and rules.rule_id = unchecked.rule_id
    left join accepted_failures on audits.audit_id = accepted_failures.audit_id and rules.rule_id = 5

)

select
    site_id,
    audit_id,
    rule_id,
    rule_name,
    severity,
    case
        when outcome = 'failing' then 'fail'
        when outcome = 'clean' then 'pass'
        when outcome in ('no_sitemap', 'nothing_to_judge') then 'not_applicable'
        else 'unknown'
    end as status,
    if(outcome = 'failing', failed, 0)::bigint as failed,
    -- A remembered failure was checked by an earlier audit.
    greatest(checked, failed)::bigint as checked,
    greatest(total, failed)::bigint as total,
    concat_ws(
        ' ',
        case
            when outcome in ('failing', 'undecided')
                then concat(
                    case
                        when example.subject <> site_url and not starts_with(example.message, example.subject || ' ')
                            then example.subject || ': '
                    end,
                    example.message,
                    format(' And {:,} more.', nullif(greatest(failing_subjects - 1, 0), 0))
                )
            when outcome = 'clean'
                then coalesce(pass_message, format('Checked {:,} of {}.', checked, {{ number_of('total', 'unit') }}))
            when outcome = 'not_rechecked' then unchecked_url || ' failed earlier, and could not be checked again.'
            when outcome = 'no_sitemap' then 'The site has no sitemap.'
            when outcome = 'inconclusive_search' then search_message
            when outcome = 'unread'
                then {{ number_of('unread_count', "'sitemap file'") }} || ' could not be read. Rule 1 says why.'
            when distinct_url_count = 0 then 'The sitemaps list no URL.'
            when outcome = 'no_page_checked'
                then
                    'No listed page was checked. Set pages.max_pages or pass --inspect-pages, '
                    || 'and see that the pages are on the site''s hosts and open to this crawler.'
            else 'A text sitemap has no place for lastmod.'
        end,
        format('The settings ignore {:,}.', nullif(ignored, 0))
    ) as message,
    ignored
from cases
