-- Each change of a setting, with what it can explain. Nothing else may be blamed on it.

with changes as (

    select
        site_id,
        audit_id,
        started_at as changed_at,
        unnest(changed_settings) as setting
    from {{ ref('audits') }}
    where site_id in (select audits.site_id from {{ ref('stg_audits') }} as audits)

),

effects as (

    select
        setting::varchar as setting,
        coalesce(string_split(codes::varchar, ';'), []) as named_codes,
        coalesce(string_split(rechecks::varchar, ';'), []) as rechecks,
        coalesce(string_split(rule_ids::varchar, ';'), [])::bigint[] as rule_ids
    from {{ ref('setting_effects') }}

),

explained as (

    select
        effects.setting,
        list(codes.code order by codes.code) as codes
    from effects
    inner join {{ ref('stg_finding_codes') }} as codes
        on list_has_any(effects.named_codes, [
            'all',
            codes.code,
            if(codes.is_strict_only, 'strict_only', null),
            if(len(string_split(codes.rulesets, ';')) < 4, 'some_rulesets', null)
        ])
    group by all

)

select
    changes.*,
    coalesce(explained.codes, []) as codes,
    effects.rechecks,
    effects.rule_ids
from changes
inner join effects on changes.setting = effects.setting
left join explained on changes.setting = explained.setting
order by changes.site_id, changes.changed_at, changes.setting
