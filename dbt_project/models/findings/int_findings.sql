-- Every finding of every audit in the batch: the rules' rows, with what the code and the audit's settings add to them.

{{ config(materialized='table') }}

with results as (

    select * from {{ ref('int_rule_results') }}

),

audits as (

    select
        *,
        -- With and without its last slash, a host is the same site.
        regexp_replace({{ subject_ref('site_url') }}, '^(sitemap://[^/]*)/$', '\1') as site_ref,
        {{ ruleset_context() }} as context
    from {{ ref('stg_audits') }}

),

codes as not materialized (

    select * from {{ ref('int_audit_codes') }}

),

files as not materialized (

    select * from {{ ref('int_source_contexts') }}

),

typed as (

    select
        results.*,
        files.top_ref,
        files.is_member,
        case
            when files.file_ref is not null then files.file_ref
            -- A source that is no sitemap is a robots.txt.
            when codes.subject_type = 'source' and results.url is not null then {{ subject_ref('results.url') }}
            else audits.site_ref
        end as base_ref,
        files.kind = 'text' and results.line is not null as is_text_line,
        -- A row that lacks what its code's subject needs is about the nearest thing that it does name.
        case
            when codes.subject_type = 'field' and results.part is not null then 'field'
            when codes.subject_type = 'entry' and (results.position is not null or is_text_line) then 'entry'
            when codes.subject_type in ('source', 'document', 'archive-member', 'report') then codes.subject_type
            when codes.subject_type = 'index-child' and results.url is not null then 'index-child'
            when results.url is not null then 'page-url'
            when results.position is not null then 'entry'
            when results.sitemap_id is not null then 'document'
            else 'report'
        end as subject_type
    from results
    inner join audits on results.audit_id = audits.audit_id
    left join codes on results.audit_id = codes.audit_id and results.code = codes.code
    left join files on results.audit_id = files.audit_id and results.sitemap_id = files.sitemap_id
    where
        codes.off_reason is null
        -- No schema or protocol check follows an unsupported root, though the links of RSS 1.0 are read.
        and not coalesce(files.kind = 'rss1.0' and codes.layer in ('schema', 'protocol'), false)

),

placed as materialized (

    select
        * exclude (top_ref, is_member, base_ref, is_text_line, position, part),
        concat(
            if(subject_type = 'index-child', coalesce(top_ref, base_ref), base_ref),
            -- An archive member's ref already has the one fragment that a ref may have.
            if(is_member, ':', '#') || case
                when subject_type = 'entry' and is_text_line then 'line:' || line
                when subject_type = 'entry' then concat('entry:', position, ':' || part)
                when subject_type = 'field' then 'field:' || part
                when subject_type in ('index-child', 'page-url')
                    then subject_type || ':' || {{ without_passwords('url') }}
            end
        ) as subject_ref,
        hash(audit_id, code, subject_ref, severity, message) as sameness
    from typed

),

-- Few rows repeat, so only they are sorted.
repeated as (

    select sameness from placed
    group by sameness
    having count(*) > 1

),

collapsed as (

    select placed.* from placed
    anti join repeated on placed.sameness = repeated.sameness
    union all
    select placed.* from placed
    semi join repeated on placed.sameness = repeated.sameness
    qualify row_number() over (
        partition by audit_id, code, subject_ref, severity, message order by sitemap_id, line, url, detail, excerpt
    ) = 1

),

masked as (

    select
        * exclude (message, excerpt),
        {{ without_passwords('coalesce(message, code)') }} as whole_message,
        {{ without_passwords('excerpt') }} as whole_excerpt,
        if(
            strlen(whole_message) > 240,
            regexp_replace(whole_message, '(\S{160})\S{20,}(\S{40})', '\1…\2', 'g'),
            whole_message
        ) as message
    from collapsed

)

select
    masked.code,
    -- A code that the seed lacks is a mistake in a team's rule, which must not pass a gate unseen.
    coalesce(masked.severity, codes.severity, 'error') as severity,
    coalesce(codes.layer, 'report') as layer,
    masked.subject_type,
    masked.subject_ref,
    if(length(masked.message) > 800, left(masked.message, 500) || '…' || right(masked.message, 299), masked.message)
        as message,
    {
        'excerpt': left(masked.whole_excerpt, if(files.kind = 'text' and masked.subject_type = 'entry', 200, 500)),
        'line': masked.line,
        'column': masked."column"
    } as evidence,
    audits.mode,
    coalesce(codes.is_strict_only, false) as is_strict_only,
    if(
        codes.code is null,
        'This code has no row in the codes.csv of the rules folder. Add one with its severity.',
        coalesce(masked.remediation_hint, codes.remediation_hint)
    ) as remediation_hint,
    -- A page's fault is the same in whichever file the page is listed.
    left(md5(concat(
        audits.site_id, ' ', masked.code, ' ', if(masked.subject_type = 'page-url', null, masked.sitemap_id),
        ' ', coalesce(masked.url_key, masked.url), ' ', masked.detail
    )), 16) as finding_id,
    coalesce(masked.url, files.final_url, audits.site_url) as url,
    masked.sitemap_id,
    len(audits.ignore) > 0 and len(list_filter(
        audits.ignore,
        lambda accepted: coalesce(upper(accepted.code) = upper(masked.code), true) and (
            accepted.prefix is null
            or starts_with(coalesce(masked.url, files.final_url, audits.site_url), accepted.prefix)
            or starts_with(masked.url_key, accepted.prefix)
        )
    )) > 0 as is_ignored,
    nullif(audits.ruleset, 'sitemaps.org') as ruleset,
    case when audits.ruleset <> 'sitemaps.org' then '{{ var("ruleset_revision") }}' end as ruleset_revision,
    case
        when audits.ruleset = 'sitemaps.org' then null
        when masked.observed is null then coalesce(files.context, audits.context)
        else json_merge_patch(coalesce(files.context, audits.context), masked.observed)::varchar
    end as context,
    case
        when audits.ruleset <> 'sitemaps.org' then coalesce(masked.provenance, codes.provenance, 'application_choice')
    end as provenance,
    audits.site_id,
    masked.audit_id,
    masked.url_key,
    coalesce(masked.recheck, codes.recheck, 'site') as recheck
from masked
inner join audits on masked.audit_id = audits.audit_id
left join codes on masked.audit_id = codes.audit_id and masked.code = codes.code
left join files on masked.audit_id = files.audit_id and masked.sitemap_id = files.sitemap_id
