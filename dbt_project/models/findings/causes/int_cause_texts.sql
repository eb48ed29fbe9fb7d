-- The explanation and the fix of each cause, built from the phrases in the seed `cause_wording`. If the seed has no
-- phrase for a cause, the message of the cause's first finding is used.

{{ config(materialized='ephemeral') }}

with causes as (

    select
        *,
        folders is not null as is_folder,
        -- For example "HTTP 404 (27) and HTTP 500 (1)", with the commonest first.
        list_transform(
            list_sort(list_transform(
                map_entries(excerpt_counts), lambda e: { 'rank': -e.value::bigint, 'text': e.key }
            )),
            lambda e: format('{} ({:,})', e.text, -e.rank)
        ) as tallied,
        case when len(tallied) > 1 then array_to_string(tallied[:-2], ', ') || ' and ' || tallied[-1] end as excerpts
    from {{ ref('int_causes') }}

),

wording as (

    select * from {{ ref('cause_wording') }}

),

-- The findings of each code in the whole audit, to decide whether to add "and no other page is". Echoes and accepted
-- findings count, because they too are pages with the fault. Codes for the same fault count as one.
code_totals as (

    select
        findings.audit_id,
        findings.code,
        sum(count(*)) over (partition by findings.audit_id, coalesce(any_value(codes.same_fault_as), findings.code))
            as finding_count
    from {{ ref('int_findings') }} as findings
    left join {{ ref('stg_finding_codes') }} as codes on findings.code = codes.code
    group by findings.audit_id, findings.code

),

phrased as (

    select
        causes.*,
        case
            -- The phrase for a whole site counts its echoes and may quote its excerpt, so it needs both.
            when causes.example.subject_type <> 'report' or (causes.has_counted_echoes and causes.example.excerpt <> '')
                then if(causes.url_count = 1, wording.one, wording.many)
        end as phrase,
        case
            when causes.population = 'listed' then 'listed URL'
            when causes.population = 'fetched' then 'fetched page'
            when causes.population = 'checked' then 'checked page'
            when causes.example.subject_type in ('entry', 'page-url') then 'URL'
            else 'file'
        end as noun,
        code_totals.finding_count = causes.own_count as is_alone,
        coalesce(
            causes.restore_hint || case
                when not causes.is_folder then ''
                when causes.pattern = '/' then ' Look first at what all pages share.'
                else ' Look first at what the pages under {pattern} share.'
            end,
            case
                when not causes.is_folder then wording.fix
                when causes.pattern = '/' then wording.site_fix
                else wording.folder_fix
            end,
            '{hint}'
        ) as fix_phrase,
        generator_fixes.fix as generator_fix
    from causes
    inner join code_totals on causes.audit_id = code_totals.audit_id and causes.code = code_totals.code
    left join {{ ref('int_generator_fixes') }} as generator_fixes
        on
            causes.audit_id = generator_fixes.audit_id
            and causes.code = generator_fixes.code
            and coalesce(generator_fixes.pattern, causes.pattern) is not distinct from causes.pattern
    left join wording
        on
            causes.code = wording.code
            and if(
                causes.is_folder or causes.pattern is null,
                wording.pattern is null,
                wording.pattern in (causes.pattern, '*')
            )

),

counted as (

    select
        *,
        case
            when not is_folder then {{ number_of('url_count', 'noun') }}
            when url_count >= judged_count then 'All ' || {{ number_of('url_count', 'noun') }}
            else format('{:,} of {}', url_count, {{ number_of('judged_count', 'noun') }})
        end || if(is_folder and pattern <> '/', ' under ' || pattern, '') as subjects,
        case
            when is_folder and pattern <> '/' and is_alone
                then format(
                    ', and no other {} {}', split_part(noun, ' ', -1), if(starts_with(phrase, 'are '), 'is', 'does')
                )
        end as contrast,
        if(contains(example.message, example.url) or example.subject_type = 'report', '', example.url || ': ')
        || example.message as example_text
    from phrased

)

select
    audit_id,
    cause_id,
    case
        when phrase is not null then concat(subjects, ' ', {{ filled('phrase') }}, contrast, '.')
        when url_count = 1 or has_counted_echoes then example_text
        else concat(subjects, ' have this fault', contrast, '. For example: ', example_text)
    end || coalesce(' The worst case: ' || nullif(worse_echo, example.message), '') as explanation,
    nullif(trim(concat_ws(' ', {{ filled('fix_phrase') }}, generator_fix)), '') as fix
from counted
