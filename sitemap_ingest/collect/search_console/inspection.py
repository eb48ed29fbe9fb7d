"""Inspects the URLs of the site's latest audit with Google's URL Inspection API, within the daily budget."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time
from pathlib import Path

from sitemap_ingest.collect.memory import Progress, Row
from sitemap_ingest.collect.search_console.api import ApiError, QuotaError, SearchConsoleApi
from sitemap_ingest.collect.search_console.landed import PACIFIC, ConsoleReport, LandedReports, pacific_day
from sitemap_ingest.contracts.entries import ENTRIES
from sitemap_ingest.contracts.search_console import CONSOLE_INDEXING, CONSOLE_PERFORMANCE
from sitemap_ingest.parse.addresses import host_of, identity_key
from sitemap_ingest.storage.database import connect
from sitemap_ingest.storage.reader import scan

# Inspections that run at once. Each takes seconds, so this stays well below Google's limit of 600 a minute.
AT_ONCE = 4
# A URL's clicks are summed over this many of the newest performance reports.
_REPORTS_FOR_CLICKS = 30

# URLs are taken in turn from three queues: changed, important and longest unchecked. With one ranked list, a site that
# gives all its URLs a new lastmod every day would spend the whole budget on the same few.
_QUEUE = """
    with
    listed as (
        select url_key as url, max(lastmod) as lastmod, max(priority) as priority from ({entries})
        where regexp_matches(url_key, $within)
        group by all
    ),
    inspected as (select url, max(inspected_at) as inspected_at from ({indexing}) group by all),
    clicked as (select url, sum(clicks) as clicks from ({performance}) group by all),
    due as (
        select * from listed left join inspected using (url) left join clicked using (url)
        where coalesce(inspected_at < $midnight, true)
    ),
    changed as (
        select url, row_number() over (order by lastmod desc, url) as place from due
        where lastmod between coalesce(inspected_at, $now - interval 30 days) and $now + interval 1 day
        qualify place <= $count
    ),
    important as (
        select url, row_number() over (order by nullif(clicks, 0) desc, priority desc, url) as place from due
        where (clicks > 0 or priority > 0.5) and coalesce(inspected_at < $now - interval 7 days, true)
        qualify place <= $count
    ),
    unchecked as (
        select url, row_number() over (order by inspected_at nulls first, length(url), url) as place from due
        qualify place <= $count
    )
    select url
    from (select *, 0 as turn from changed union all select *, 1 from important union all select *, 2 from unchecked)
    group by url
    order by min(place * 3 + turn)
    limit $count
"""


def land_inspections(
    api: SearchConsoleApi, reports: LandedReports, listing: Sequence[Path], per_day: int, progress: Progress
) -> None:
    """Inspect URLs until the day's budget is spent. The results from before an error are kept."""
    now = datetime.now(UTC)
    spent = sum(
        report["inspections"] or 0 for report in reports.all() if pacific_day(report["as_of"]) == pacific_day(now)
    )
    urls = _queue(reports, listing, api.property, per_day - spent, now) if listing and spent < per_day else []
    answers: list[Row | ApiError] = []
    try:
        with ThreadPoolExecutor(AT_ONCE, thread_name_prefix="inspect") as pool:
            for start in range(0, len(urls), AT_ONCE):
                progress("URL inspections", start, len(urls))
                round_ = list(pool.map(lambda url: _inspect(api, url), urls[start : start + AT_ONCE]))
                answers += round_
                faults = [answer for answer in round_ if isinstance(answer, ApiError)]
                if len(faults) == len(round_) or any(isinstance(fault, QuotaError) for fault in faults):
                    break
    finally:
        if answers:
            _land(reports, dict(zip(urls, answers, strict=False)), now)
    if faults := [answer for answer in answers if isinstance(answer, ApiError)]:
        raise ApiError(f"{len(faults):,} of {len(answers):,} failed. {faults[-1]}")


def _queue(reports: LandedReports, listing: Sequence[Path], property_url: str, count: int, now: datetime) -> list[str]:
    query = _QUEUE.format(
        entries=scan(listing, ENTRIES),
        indexing=scan(reports.parts(CONSOLE_INDEXING), CONSOLE_INDEXING),
        performance=scan(reports.parts(CONSOLE_PERFORMANCE, _REPORTS_FOR_CLICKS), CONSOLE_PERFORMANCE),
    )
    midnight = datetime.combine(pacific_day(now), time(), PACIFIC)
    parameters = {"within": _pattern_of(property_url), "count": count, "now": now, "midnight": midnight}
    with connect() as connection:
        return [url for (url,) in connection.execute(query, parameters).fetchall()]


def _pattern_of(property_url: str) -> str:
    """Return a pattern for the URLs of a property. Google refuses to inspect any other."""
    if property_url.startswith("sc-domain:"):
        domain = host_of(property_url.replace("sc-domain:", "https://"))
        return rf"^https?://([^/]+\.)?\Q{domain}\E(:\d+)?/"
    return rf"^\Q{identity_key(property_url)}\E"


def _inspect(api: SearchConsoleApi, url: str) -> Row | ApiError:
    try:
        status = api.inspect(url)
    except ApiError as error:
        return error
    return {
        "verdict": status.verdict and status.verdict.upper(),
        "state": status.coverage_state,
        "fetch_state": status.page_fetch_state,
        "google_canonical": identity_key(status.google_canonical or ""),
        "user_canonical": identity_key(status.user_canonical or ""),
        "last_crawled_at": status.last_crawl_time,
    }


def _land(reports: LandedReports, answers: dict[str, Row | ApiError], now: datetime) -> None:
    """Store the results. A URL that got an HTTP error is stored too, or it would head the queues in every run."""
    faults = [answer for answer in answers.values() if isinstance(answer, ApiError)]
    rows = [
        {"url": url, "inspected_at": now} | ({"problem": str(answer)} if isinstance(answer, ApiError) else answer)
        for url, answer in answers.items()
        if not isinstance(answer, ApiError) or (answer.status and not isinstance(answer, QuotaError))
    ]
    report = ConsoleReport(
        subject="indexing",
        origin="api",
        name="URL inspections",
        format="indexing-api",
        rows_read=len(answers),
        rows_unreadable=len(faults),
        problem=str(faults[-1]) if faults else None,
        as_of=now,
        inspections=len(answers),
    )
    reports.add(report, rows)
