-- The rule results that apply under each audit's mode and ruleset, including those remembered from earlier checks. Each
-- gets its `finding_id`, its subject (the file, entry or page that it is about) and its pattern (what explains it, such
-- as a robots.txt rule), and what the settings `ignore` and `severity` say of it.

{{ config(materialized='table') }}

with results as (

    select * from {{ ref('int_open_results') }}

),

audits as (

    select
        *,
        -- https://a.test and https://a.test/ are the same site, so drop the trailing slash.
        regexp_replace({{ subject_ref('site_url') }}, '^(sitemap://[^/]*)/$', '\1') as site_ref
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
        results.* exclude (url, pattern, severity),
        results.url as own_url,
        audits.site_id,
        coalesce(results.url, files.final_url, audits.site_url) as url,
        left(case
            when codes.pattern_from = 'excerpt' then nullif(trim(results.excerpt), '')
            when codes.pattern_from is null then results.pattern
            when results.pattern = 'slash' then 'trailing slash'
            when results.pattern = 'home' then 'to the home page'
            else nullif(results.pattern, 'other')
        end, 200) as pattern,
        -- A code that is missing from the seed is a mistake in a team's rule. Make it an error, so that it is noticed.
        coalesce(results.severity, codes.severity, 'error') as usual_severity,
        chosen.severity as chosen_severity,
        acceptances.entries,
        codes.splits_as_info,
        codes.is_incident,
        if(codes.code is null, 'message', codes.differs_by) as differs_by,
        case
            when codes.recheck = 'unlisted' or (codes.recheck = 'version' and codes.layer = 'engine') then 'fetched'
            when codes.layer = 'page' or coalesce(results.recheck, codes.recheck) = 'page' then 'checked'
            else 'listed'
        end as code_population,
        files.top_ref,
        files.is_member,
        case
            when files.file_ref is not null then files.file_ref
            -- A finding about a source that is not a sitemap file is about a robots.txt.
            when codes.subject_type = 'source' and results.url is not null then {{ subject_ref('results.url') }}
            else audits.site_ref
        end as base_ref,
        files.kind = 'text' and results.line is not null as is_text_line,
        -- Use the subject type of the code if the row has the columns that it needs. If not, fall back to the most
        -- specific subject that the row does identify.
        case
            when results.recheck = 'page' and results.url is not null then 'page-url'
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
    inner join {{ ref('int_acceptances') }} as acceptances on results.audit_id = acceptances.audit_id
    left join {{ ref('int_chosen_severities') }} as chosen
        on results.audit_id = chosen.audit_id and upper(results.code) = chosen.code
    left join codes on results.audit_id = codes.audit_id and results.code = codes.code
    left join files on results.audit_id = files.audit_id and results.sitemap_id = files.sitemap_id
    where
        codes.off_reason is null
        -- RSS 1.0 is reported as an unsupported format. Its links are read, but schema and protocol checks are skipped.
        and not coalesce(files.kind = 'rss1.0' and codes.layer in ('schema', 'protocol'), false)

)

select
    * exclude (
        site_id, top_ref, is_member, base_ref, is_text_line, own_url, entries, splits_as_info, is_incident,
        code_population
    ),
    concat(
        if(subject_type = 'index-child', coalesce(top_ref, base_ref), base_ref),
        -- A ref may have only one #fragment, and the ref of an archive member already has one.
        if(is_member, ':', '#') || case
            when subject_type = 'entry' and is_text_line then 'line:' || line
            when subject_type = 'entry' then concat('entry:', position, ':' || part)
            when subject_type = 'field' then 'field:' || part
            when subject_type in ('index-child', 'page-url')
                then subject_type || ':' || {{ without_passwords('own_url') }}
        end
    ) as subject_ref,
    -- The id of a page's finding omits the sitemap file, so it stays the same when the page moves to another file.
    left(md5(concat(
        site_id, ' ', code, ' ', if(subject_type = 'page-url', null, sitemap_id), ' ', coalesce(url_key, own_url), ' ',
        detail
    )), 16) as finding_id,
    -- The id as a number, on which the echo models join.
    hash(audit_id, finding_id) as id_hash,
    case
        when url_key is not null and subject_type in ('entry', 'document', 'page-url') then code_population
    end as population,
    -- Whether the findings of this code may be split into one cause per folder.
    population is not null and pattern is null and (usual_severity <> 'info' or splits_as_info)
    and is_incident is not true as may_split,
    -- The reason of the `ignore` entry that accepts it. It is '' if the entry gives none, and NULL without an entry.
    ({{ acceptance('entries', 'code', 'url', 'url_key') }}).reason as acceptance
from typed
