-- Leave only new findings in `reported`, and put the lines of `baseline` that no finding matches in `missed`.
-- A plain line accepts one finding, so the second of two equal findings needs a second line. A line that ends in a
-- reason and a count accepts that many of a finding's `faults`.

create temp macro has_count(line) as regexp_matches(line, ' \S+ \S+ x\d+$');
create temp macro without_detail(line) as concat(split_part(line, ' ', 1), ' ', split_part(line, ' ', 2));

-- A plain line about an entry's items stands for one item. A finding about a page's own alternates is not its entry's.
create temp table known_faults as
select
    regexp_replace(line, ' \S+ \S+$', '') as line,
    split_part(line, ' ', -2) as reason,
    split_part(line, ' ', -1)[2:]::bigint as known
from baseline
where has_count(line)
union all
select line, 'items', 1 from baseline
where
    without_detail(line) in (select without_detail(line) from faults where reason = 'items')
    and not has_count(line) and not starts_with(split_part(line, ' ', 3), 'page:');

create temp view read_files as
select as_field(name) as subject from file_names semi join (from stg_sources where state = 'read') using (final_url);

-- Some lines are counted together, in a pool. Entries move between files, so their faults are pooled over all files
-- that were read. An entry's items are pooled if it has a line without a detail, now or in the baseline.
create temp table tallies as
with compared as (
    select
        line, reason, first, coalesce(fault_count, 0) as found, coalesce(known, 0) as known,
        is_in_entry or reason = 'items' as is_pooled,
        bool_or(known is not null) over (partition by line) as has_known_faults,
        case
            when reason <> 'items' then split_part(line, ' ', 1) || ' ' || split_part(line, ' ', 3)
            when bool_or(line = without_detail(line)) over (partition by without_detail(line), reason)
                then without_detail(line)
            else line
        end as pool,
        found > 0 or reason = 'items' or (select is_complete from stg_audits)
            or split_part(line, ' ', 2) in (from read_files) as was_read
    from faults
    full join (select line, reason, sum(known)::bigint as known from known_faults group by all) using (line, reason)
)
select
    * exclude (pool),
    found > known and (not is_pooled or sum(found) over pooled > sum(known) filter (was_read) over pooled) as is_new,
    found > 0 or (reason = 'items' and sum(found) over pooled > 0) as is_met
from compared
window pooled as (partition by pool, reason);

-- The first new fault of each finding. The finding's own message is about its first fault, which may be a known one.
create temp table excess as
select
    line,
    if(has_known_faults, first.message || format(' Found: {:,}. In the baseline: {:,}.', found, known), null) as message,
    first.evidence
from tallies
where is_new
qualify row_number() over (partition by line order by first, reason) = 1;

-- There can be millions of lines, so they are joined by hash.
create temp table found as
select
    text_hash(line) as line_hash, cause_id, is_ignored, is_echo and is_about_file as follows_cause,
    line in (select line from faults except select line from excess) as is_covered,
    row_number() over (partition by line_hash order by is_ignored, file_ordinal, evidence.line) as copy
from identified;

create temp table known as
select text_hash(line) as line_hash, count(*) as copies from baseline
where not has_count(line) and line not in (select line from tallies where reason = 'items' and is_met)
group by all;

-- A schema error repeats the findings about a file's entries, and moves to another file when they do. So it is new only
-- if its cause has new findings.
create temp table fresh as
with judged as (
    select found.*, coalesce(known.copies, 0) as known_copies, found.copy > known_copies and not is_covered as is_new
    from found
    left join known using (line_hash)
    where not found.is_ignored
),
old_causes as (
    select cause_id from judged where not follows_cause group by cause_id having not bool_or(is_new)
)
select distinct line_hash, known_copies from judged
where is_new and not (follows_cause and cause_id in (select cause_id from old_causes));

-- Few lines are known and also found more often than before, so only the findings of those lines are sorted.
create or replace temp view reported as
select identified.* replace (
    coalesce(excess.message, identified.message) as message,
    if(excess.message is null, identified.evidence, excess.evidence) as evidence
)
from identified
semi join (from fresh where known_copies = 0) on text_hash(identified.line) = line_hash
left join excess on identified.line = excess.line
where not is_ignored
union all
select identified.* from identified
inner join (from fresh where known_copies > 0) on text_hash(line) = line_hash
where not is_ignored
qualify row_number() over (partition by line order by file_ordinal, evidence.line, subject_ref) > known_copies;

-- An outage, a smaller sample or a check that was not asked for fixes nothing.
create temp table missed as
with shortfalls as (
    select line_hash, known.copies - count(found.copy) as copies
    from known
    left join found using (line_hash)
    group by line_hash, known.copies
    having known.copies > count(found.copy)
),
lines as (
    select line, split_part(line, ' ', 1) as code, split_part(line, ' ', 2) as subject, any_value(copies) as copies
    from baseline
    inner join shortfalls on text_hash(baseline.line) = shortfalls.line_hash
    group by line
    union all
    select line, split_part(line, ' ', 1), split_part(line, ' ', 2), 1
    from baseline
    where
        has_count(line)
        and regexp_replace(line, ' \S+$', '') in (select line || ' ' || reason from tallies where not is_met)
),
present as (
    select as_field(url) as subject from int_listed_urls
    union all
    from read_files
),
answered as (
    select url from int_listed_urls semi join (from int_page_checks where not is_outage) using (url_key)
    union all
    select url from int_page_checks where not is_outage
),
unchecked_media as (
    select loc from (
        select loc, unnest(list_concat([i.loc for i in images], [v.thumbnail_loc for v in video])) as url
        from stg_entries
        where loc is not null and exists (from lines join stg_finding_codes using (code) where needs = 'media')
    )
    anti join (from stg_media_checks where is_file) using (url)
),
judged as (
    select
        lines.line,
        lines.copies,
        case
            -- A finding about the whole site.
            when lines.subject = '-'
                then audit.is_complete and coalesce(codes.needs in (select need from int_met_needs), true)
            when not exists (from present where present.subject = lines.subject)
                then audit.is_complete
            when codes.layer = 'page'
                then lines.subject in (select as_field(url) from answered union all from read_files)
            when codes.needs = 'media'
                then lines.subject not in (select as_field(loc) from unchecked_media)
                    or (audit.is_built_site and 'media' in (select need from int_met_needs))
            when codes.layer = 'robots' then audit.checks_robots and true = all (select is_answered from int_robots_origins)
            else true
        end as is_gone
    from lines
    cross join stg_audits as audit
    left join stg_finding_codes as codes on lines.code = codes.code
)
select line, is_gone, unnest(range(copies)) as copy from judged;
