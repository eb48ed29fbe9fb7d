-- How many listed URLs are dated, and the dates of the five years up to the newest by month.
-- Dates leave as text, since a site can write years that Python does not have.

with totals as (

    select
        count(*) filter (has_lastmod) as dated_count,
        count(*) filter (is_lastmod_invalid) as invalid_count,
        count(*) filter (lastmod between $as_of - interval 30 days and $as_of + interval 1 day) as recent_count,
        strftime(min(lastmod), '%-d %b %Y') as oldest,
        strftime(max(lastmod), '%-d %b %Y') as newest
    from listed
    where is_url

),

months as (

    select
        date_trunc('month', lastmod::date)::date as month,
        count(*) as url_count
    from listed
    where is_url and lastmod is not null
    group by all

),

span as (

    select
        max(month) as last_month,
        greatest(least(min(month), last_month - interval 11 months), last_month - interval 59 months) as first_month
    from months
    where month <= ($as_of + interval 1 day)::date

),

axis as (

    select unnest(generate_series(first_month, last_month::timestamp, interval 1 month))::date as month from span

)

select
    totals.*,
    (
        select list({ 'label': strftime(month, '%b %Y'), 'count': coalesce(months.url_count, 0) } order by month)
        from axis
        left join months using (month)
    ) as months,
    (select coalesce(sum(url_count), 0)::bigint from months, span where month < first_month) as earlier_count,
    (select coalesce(sum(url_count), 0)::bigint from months where month > ($as_of + interval 1 day)::date)
        as later_count,
    (select sum(compared_count)::bigint from lastmod_trust) as compared_count,
    (select sum(agreeing_count)::bigint from lastmod_trust) as agreeing_count
from totals
