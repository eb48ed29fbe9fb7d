-- One row per cause of every audit in the build, with its counts and its first finding as an example.
--
-- A cause takes its URLs from its own findings, because most echoes only repeat the URL of their source. A finding
-- about a whole file or site names no page, so then the URLs come from its echoes, which are called counted echoes.

{{ config(materialized='table') }}

{% set has_folders = has_rows('audits', 'exists (from ' ~ ref('int_findings') ~ ' where may_split)') %}
{% set own_first = 'is_echo asc, is_counted_echo desc' %}
{% set counted_first = 'is_counted_echo desc, is_echo asc' %}

with findings as not materialized (

    {% if has_rows('console_reports') %}
        select
            caused.*,
            traffic.clicks
        from {{ ref('int_caused_findings') }} as caused
        left join {{ ref('int_engine_urls') }} as traffic
            on caused.audit_id = traffic.join_id and caused.url_key = traffic.url_key and traffic.clicks > 0
    {% else %}
        select
            *,
            null::bigint as clicks
        from {{ ref('int_caused_findings') }}
    {% endif %}

),

-- This is the only pass over all findings. `min(url, n)` returns the n smallest URLs, duplicates included.
tallies as materialized (

    select
        site_id,
        audit_id,
        cause_code as code,
        cause_pattern as pattern,
        is_ignored,
        is_echo,
        is_counted_echo,
        count(*) as finding_count,
        count(distinct {{ text_hash('url_identity') }}) as url_count,
        min(url, 200) as first_urls,
        min({{ severity_order('severity') }}) as severity_order,
        min(ignore_reason) as ignore_reason,
        min(population) as population,
        bool_or(is_accident) as has_accident,
        arg_min(message, ({{ severity_order('severity') }}, -coalesce(clicks, 0), url)) filter (is_echo)
            as worst_message,
        list(distinct { 'url': url_identity, 'excerpt': evidence.excerpt }) filter (recheck = 'page') as page_excerpts,
        arg_min(
            {
                'message': message,
                'url': url,
                'excerpt': evidence.excerpt,
                'line': evidence.line,
                'hint': remediation_hint,
                'subject_type': subject_type
            },
            concat_ws(' ', url, detail, evidence.excerpt, subject_ref)
        ) as example
    from findings
    group by all

),

-- A cause is accepted only when all its findings are. Otherwise only its open findings are counted.
causes as (

    select
        site_id,
        audit_id,
        {{ cause_id('site_id', 'code', 'pattern') }} as cause_id,
        code,
        pattern,
        is_ignored,
        ['fatal', 'error', 'warning', 'info'][min(severity_order)] as severity,
        sum(finding_count)::bigint as finding_count,
        first(finding_count order by {{ own_first }}) as own_count,
        min(ignore_reason) as ignore_reason,
        first(population order by {{ counted_first }}) as population,
        first(url_count order by {{ counted_first }}) as url_count,
        list_sort(list_distinct(first(first_urls order by {{ counted_first }})))[:5] as examples,
        first(example order by {{ own_first }}) as example,
        list_aggregate(
            list_transform(first(page_excerpts order by {{ own_first }}), lambda page: page.excerpt), 'histogram'
        ) as excerpt_counts,
        -- Keep the message of an echo that is more severe than its source, such as the 404 at the end of a redirect.
        case
            when min(severity_order) < min(severity_order) filter (is_counted_echo or not is_echo)
                then arg_min(worst_message, severity_order)
        end as worse_echo,
        bool_or(is_counted_echo) as has_counted_echoes,
        bool_or(has_accident and not is_echo) as has_accident
    from tallies
    group by site_id, audit_id, code, pattern, is_ignored
    qualify is_ignored = min(is_ignored) over (partition by audit_id, code, pattern)

)

{% if has_folders %}
    , places as (  -- noqa: LT04

        select distinct * exclude (holder) from {{ ref('int_cause_folders') }}

    ),

    -- A folder that exists on two of the site's origins, such as /blog/ with and without www, is one pattern.
    folders as (

        select
            audit_id,
            code,
            pattern,
            is_ignored,
            list(folder) as folders,
            sum(judged_count) as judged_count
        from places
        group by all

    )
{% endif %}

select
    causes.*,
    coalesce(codes.title, causes.code) as title,
    case when causes.has_accident then codes.restore_hint end as restore_hint,
    codes.is_incident is true as is_incident,
    codes.is_event is true as is_event,
    codes.ranks_first is true and causes.severity in ('fatal', 'error') as ranks_first,
    {% if has_folders %}
        folders.folders,
        folders.judged_count::bigint as judged_count
    {% else %}
        null::varchar[] as folders,
        null::bigint as judged_count
    {% endif %}
from causes
left join {{ ref('int_audit_codes') }} as codes on causes.audit_id = codes.audit_id and causes.code = codes.code
{% if has_folders %}
    left join folders  -- noqa: ST11
        on
            causes.audit_id = folders.audit_id
            and causes.code = folders.code
            and causes.pattern = folders.pattern
            and causes.is_ignored = folders.is_ignored
{% endif %}
