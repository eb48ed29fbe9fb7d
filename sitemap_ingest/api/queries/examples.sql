-- The first reported findings of each cause in `quotas`, in the order of the files. Echoes come last.

with chosen as (
    -- There can be millions of findings, so only their keys are sorted.
    select
        row_key,
        row_number() over (
            partition by cause_id
            order by is_echo, file_ordinal, evidence.line, if(evidence.line is null, url, null), row_key
        ) as turn
    from reported
    inner join quotas using (cause_id)
    qualify turn <= quota
)

select
    reported.* exclude (line),
    reported.line as identity,
    coalesce(files.final_url, reported.url) as file,
    -- A line is of use only with the file that it counts in, and that of a robots finding is in robots.txt.
    if(files.final_url is not null and reported.layer <> 'robots', reported.evidence.line, null) as line,
    files.final_url is not null and files.status is null as is_local
from reported
inner join chosen using (row_key)
left join stg_sources as files on reported.sitemap_id = files.sitemap_id
order by chosen.turn
