-- What stands behind the findings that can mean several things: how many faults, and for which reasons.
--
-- A file has one XML_MALFORMED, whether it holds one raw ampersand or is cut off. So its line in a baseline gets the
-- reason and the count: `XML_MALFORMED sitemap.xml not_well_formed ampersand x1`. Likewise an entry has one finding for
-- all its alternates, images or videos with one fault: `HREFLANG_TARGET_UNLISTED https://a.test/ items x20`.

create temp table faults as
with markup as (
    select sitemap_id, if(kind = 'schema', element, kind) as detail, reason, position, line, "column", excerpt,
        stg_faults.detail as message
    from stg_faults
    where reason is not null
    -- The schema is not checked around malformed XML, so entries that lose their URL there are counted with it.
    union all by name
    select sitemap_id, 'not_well_formed' as detail, 'empty_entry' as reason, position, line,
        'An entry has no URL.' as message
    from stg_entries
    where loc is null
),
fetches as (
    select
        sitemap_id,
        case
            when status in (408, 429) or status >= 500 then 'down'
            when error_class in ('timeout', 'dns', 'connection', 'tls', 'protocol', 'challenge') then 'down'
            else coalesce(nullif(error_class, 'http_status'), status::varchar)
        end as reason
    from stg_sources
    where error_class is not null or status not in (200, 304)
),
behind as (
    select
        identified.line, layer, is_ignored, reason, position is not null as is_in_entry,
        {
            'place': markup.line,
            'message': markup.message,
            'evidence': {'excerpt': without_password(excerpt), 'line': markup.line, 'column': "column"}
        } as fault
    from identified
    inner join markup using (sitemap_id, detail)
    where layer = 'schema'
    union all by name
    select line, layer, is_ignored, reason from identified inner join fetches using (sitemap_id) where layer = 'fetch'
    union all by name
    select line, layer, is_ignored, 'down' as reason from identified
    where
        code in (select code from stg_finding_codes where needs in ('search', 'robots_answer'))
        or (layer = 'page' and url in (select url from int_page_checks where is_outage))
    union all by name
    select line, layer, is_ignored, 'items' as reason, item_count from identified
    inner join (select finding_id, subject_ref, item_count from int_findings) using (finding_id, subject_ref)
    where item_count is not null and not is_ignored
)
select
    line,
    as_field(reason) as reason,
    layer,
    sum(coalesce(item_count, 1))::bigint as fault_count,
    min(fault) as first,
    coalesce(bool_and(is_in_entry), false) as is_in_entry,
    bool_and(is_ignored) as is_ignored,
    -- A page that always fails is a fault to know of. A sitemap that is down hides all that it lists.
    behind.reason = 'down' and layer <> 'page' as is_outage
from behind
group by line, behind.reason, layer;
