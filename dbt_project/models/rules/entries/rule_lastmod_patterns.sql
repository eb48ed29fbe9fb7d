-- Files whose dates are all the same, or all near the time of the download.

with entries as (

    select * from {{ ref('stg_entries') }}

),

sources as (

    select * from {{ ref('stg_sources') }}

),

audits as (

    select * from {{ ref('stg_audits') }}

),

instants as (

    select
        audit_id,
        sitemap_id,
        lastmod,
        count(*) as url_count
    from entries
    where kind <> 'index' and loc is not null and {{ has_valid_lastmod() }}
    group by all

),

files as (

    select
        instants.audit_id,
        instants.sitemap_id,
        sum(instants.url_count) as dated_count,
        max(instants.url_count) as commonest_count,
        arg_max(instants.lastmod, (instants.url_count, instants.lastmod)) as commonest,
        -- After a 304 the dates are still those that were written for the download.
        sum(instants.url_count) filter (
            abs(epoch_us(instants.lastmod) - epoch_us(sources.downloaded_at)) / 1e6
            <= {{ var('generated_lastmod_seconds') }}
        ) as fresh_count
    from instants
    inner join sources on instants.audit_id = sources.audit_id and instants.sitemap_id = sources.sitemap_id
    group by all
    having dated_count >= 2

),

judged as (

    select
        files.audit_id,
        files.sitemap_id,
        strftime(make_timestamp(epoch_us(files.commonest)), '%Y-%m-%dT%H:%M:%SZ') as excerpt,
        unnest([
            case
                when files.commonest_count / files.dated_count >= coalesce(audits.identical_lastmod_ratio, 1)
                    then {
                        'code': 'PROTOCOL_LASTMOD_ALL_IDENTICAL',
                        'message': format(
                            '{:,} of {:,} dated URLs have the same lastmod.',
                            files.commonest_count::bigint, files.dated_count::bigint
                        )
                    }
            end,
            case
                when files.fresh_count / files.dated_count >= coalesce(audits.identical_lastmod_ratio, 1)
                    then {
                        'code': 'PROTOCOL_LASTMOD_LOOKS_GENERATED',
                        'message': format(
                            '{:,} of {:,} dated URLs have a lastmod near the time of the download.',
                            files.fresh_count::bigint, files.dated_count::bigint
                        )
                    }
            end
        ]) as finding
    from files
    inner join audits on files.audit_id = audits.audit_id

)

select
    audit_id,
    sitemap_id,
    finding.*,
    excerpt
from judged
where finding is not null
