-- The current findings of every audit in the build. This takes the rule results, removes duplicates, masks passwords,
-- adds the hint and the context, and gives each echo what it inherits from its source.

{{ config(materialized='table') }}

with placed as not materialized (

    select
        *,
        -- Results are duplicates if they say the same of one subject, as when a file lists a blocked page twice.
        case differs_by
            when 'message' then message
            when 'detail' then detail
            else concat_ws(' ', coalesce(url_key, url), detail)
        end as difference,
        hash(audit_id, code, subject_ref, difference) as row_hash
    from {{ ref('int_placed_results') }}

),

audits as (

    select
        *,
        {{ ruleset_context() }} as context
    from {{ ref('stg_audits') }}

),

codes as not materialized (

    select * from {{ ref('int_audit_codes') }}

),

files as (

    select * from {{ ref('int_source_contexts') }}

),

echoes as (

    {% if has_rows('audits', 'exists (from ' ~ ref('int_echo_pairs') ~ ')') %}
        select * from {{ ref('int_echoes') }}
    {% else %}
        select
            null::ubigint as id_hash,
            null::struct(distance int, code text, pattern text, split_key text, is_ignored bool) as source,
            false as is_counted,
            false as is_side_effect,
            null::varchar as chosen_severity,
            null::varchar as acceptance
    {% endif %}

),

accidents as (

    {% if has_rows('batch', 'not is_latest') %}
        select * from {{ ref('int_accidents') }}
    {% else %}
        select
            null::varchar as audit_id,
            null::varchar as url_key
    {% endif %}

),

-- Duplicates are rare, so find them by hash first and run the window function on those rows only.
repeated as (

    select row_hash from placed
    group by row_hash
    having count(*) > 1

),

collapsed as (

    select placed.* from placed
    anti join repeated on placed.row_hash = repeated.row_hash
    union all
    select placed.* from placed
    semi join repeated on placed.row_hash = repeated.row_hash
    qualify row_number() over (
        partition by audit_id, code, subject_ref, difference order by sitemap_id, line, url, url_key, excerpt
    ) = 1

),

findings as (

    select
        * exclude (message, excerpt),
        {{ without_passwords('coalesce(message, code)') }} as whole_message,
        {{ without_passwords('excerpt') }} as whole_excerpt,
        -- Shorten very long URLs first, so that the words around them survive the cut to 800 characters.
        if(
            strlen(whole_message) > 240,
            regexp_replace(whole_message, '(\S{160})\S{20,}(\S{40})', '\1…\2', 'g'),
            whole_message
        ) as short_message
    from collapsed

)

select
    findings.code,
    case
        when findings.chosen_severity is not null then findings.chosen_severity
        -- If the team lowers the severity of a source, its echoes are lowered too. They are never raised.
        when {{ severity_order('echoes.chosen_severity') }} > {{ severity_order('findings.usual_severity') }}
            then echoes.chosen_severity
        -- A sitemap that went missing because the site was hidden is no worse than that.
        when echoes.is_side_effect and findings.usual_severity = 'fatal' then 'error'
        else findings.usual_severity
    end as severity,
    coalesce(codes.layer, 'report') as layer,
    findings.subject_type,
    findings.subject_ref,
    if(length(short_message) > 800, left(short_message, 500) || '…' || right(short_message, 299), short_message)
        as message,
    {
        'excerpt': left(findings.whole_excerpt, if(files.kind = 'text' and findings.subject_type = 'entry', 200, 500)),
        'line': findings.line,
        'column': findings."column"
    } as evidence,
    audits.mode,
    coalesce(codes.is_strict_only, false) as is_strict_only,
    if(
        codes.code is null,
        'This code has no row in the codes.csv of the rules folder. Add one with its severity.',
        coalesce(
            if(accidents.url_key is null or findings.source_code is not null, null, codes.restore_hint),
            findings.remediation_hint, codes.remediation_hint
        )
    ) as remediation_hint,
    findings.finding_id,
    findings.url,
    findings.sitemap_id,
    coalesce(findings.acceptance, echoes.acceptance) is not null as is_ignored,
    nullif(audits.ruleset, 'sitemaps.org') as ruleset,
    case when audits.ruleset <> 'sitemaps.org' then '{{ var("ruleset_revision") }}' end as ruleset_revision,
    case
        when audits.ruleset = 'sitemaps.org' then null
        when findings.observed is null then coalesce(files.context, audits.context)
        else json_merge_patch(coalesce(files.context, audits.context), findings.observed)::varchar
    end as context,
    case
        when audits.ruleset <> 'sitemaps.org' then coalesce(findings.provenance, codes.provenance, 'application_choice')
    end as provenance,
    audits.site_id,
    findings.audit_id,
    findings.detail,
    findings.item_count,
    findings.is_remembered,
    nullif(coalesce(findings.acceptance, echoes.acceptance), '') as ignore_reason,
    findings.population,
    findings.may_split,
    findings.pattern,
    -- For an echo, the finding at the root of its chain of sources.
    echoes.source,
    echoes.source is not null as is_echo,
    echoes.is_counted is true as is_counted_echo,
    findings.source_code is not null as is_blanket_echo,
    accidents.url_key is not null as is_accident,
    findings.url_key,
    coalesce(findings.recheck, codes.recheck, 'site') as recheck
from findings
inner join audits on findings.audit_id = audits.audit_id
left join echoes on findings.id_hash = echoes.id_hash
left join codes on findings.audit_id = codes.audit_id and findings.code = codes.code
left join accidents on findings.audit_id = accidents.audit_id and findings.url_key = accidents.url_key
left join files on findings.audit_id = files.audit_id and findings.sitemap_id = files.sitemap_id
