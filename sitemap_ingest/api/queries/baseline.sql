-- Leave only new findings in `reported`, and put the lines of `baseline` that no finding matches in `missed`.
-- A line accepts one finding, so the second of two equal findings needs a second line.

create temp table found as
select
    row_key, cause_id, is_ignored, is_echo and is_about_file as follows_cause,
    hash(line) as line_key,
    row_number() over (partition by line_key order by is_ignored, file_ordinal, evidence.line, row_key) as copy
from identified;

create temp table known as
select hash(line) as line_key, count(*) as copies from baseline group by all;

-- A schema's complaint about a file repeats the findings about its entries. When a known entry moves to another
-- file, so does the complaint, which is therefore new only if more of its cause is.
create temp table fresh as
with judged as (
    select found.*, found.copy > coalesce(known.copies, 0) as is_new
    from found
    left join known using (line_key)
    where not found.is_ignored
),
old_causes as (
    select cause_id from judged where not follows_cause group by cause_id having not bool_or(is_new)
)
select row_key from judged
where is_new and not (follows_cause and cause_id in (select cause_id from old_causes));

create or replace temp view reported as select * from identified semi join fresh using (row_key);

-- An outage, a smaller sample or a check that was not asked for fixes nothing.
create temp table missed as
with shortfalls as (
    select line_key, known.copies - count(found.copy) as copies
    from known
    left join found using (line_key)
    group by line_key, known.copies
    having known.copies > count(found.copy)
),
lines as (
    select line, split_part(line, ' ', 1) as code, split_part(line, ' ', 2) as subject, any_value(copies) as copies
    from baseline
    inner join shortfalls on hash(baseline.line) = shortfalls.line_key
    group by line
),
present as (
    select as_field(url) as subject from int_listed_urls
    union all
    select as_field(name) from file_names semi join (from stg_sources where state = 'read') using (final_url)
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
                then lines.subject in (select as_field(url) from stg_pages where http_status is not null)
            when codes.layer = 'robots' then audit.checks_robots
            else true
        end as is_gone
    from lines
    cross join stg_audits as audit
    left join stg_finding_codes as codes on lines.code = codes.code
)
select line, is_gone, unnest(range(copies)) as copy from judged;
