-- The seed `finding_codes`, typed. A team's own codes may leave most columns empty, so those get defaults.

select
    code::varchar as code,
    severity::varchar as severity,
    coalesce(strict_severity::varchar, severity::varchar) as strict_severity,
    layer::varchar as layer,
    subject_type::varchar as subject_type,
    coalesce(try_cast(strict_only as boolean), false) as is_strict_only,
    coalesce(rulesets::varchar, 'sitemaps.org;google;bing;yandex') as rulesets,
    coalesce(provenance::varchar, 'application_choice') as provenance,
    coalesce(needs::varchar, 'sitemap') as needs,
    coalesce(recheck::varchar, 'site') as recheck,
    coalesce(title::varchar, code::varchar) as title,
    description::varchar as description,
    remediation_hint::varchar as remediation_hint,
    team_severity::varchar as team_severity,
    coalesce(try_cast(is_event as boolean), false) as is_event,
    warned_by::varchar as warned_by,
    lastmod_fault::varchar as lastmod_fault,
    pattern_from::varchar as pattern_from,
    coalesce(try_cast(splits_as_info as boolean), false) as splits_as_info,
    coalesce(same_fault_as::varchar, code::varchar) as same_fault_as,
    coalesce(try_cast(ranks_first as boolean), false) as ranks_first,
    differs_by::varchar as differs_by,
    coalesce(try_cast(is_incident as boolean), false) as is_incident,
    coalesce(try_cast(expires as boolean), false) as expires,
    restore_hint::varchar as restore_hint
from {{ ref('finding_codes') }}
