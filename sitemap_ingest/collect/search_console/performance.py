"""Fetches the days of search performance that are new or that Google has revised."""

from __future__ import annotations

from datetime import UTC, date, datetime, timedelta

from sitemap_ingest.collect.memory import Progress
from sitemap_ingest.collect.search_console.api import MAX_ROWS_IN_A_DAY, Figures, SearchConsoleApi
from sitemap_ingest.collect.search_console.archive import Report, ReportArchive, digest_of, pacific_day


def land_performance(api: SearchConsoleApi, archive: ReportArchive, days: int, progress: Progress) -> None:
    """One call gives each day's totals, and a day's pages are asked for only when those are not the landed ones.

    A day without totals had no impressions if it lies between two that have them. Otherwise it is not final yet, or
    is older than the property, and is not covered.
    """
    today = pacific_day(datetime.now(UTC))
    if not (totals := api.totals_by_day(today - timedelta(days), today)):
        return
    landed = {
        report["period_start"]: report["digest"]
        for report in archive.reports()
        if (report["subject"], report["origin"]) == ("performance", "api")
    }
    covered = (max(totals) - timedelta(back) for back in range(min((max(totals) - min(totals)).days, days) + 1))
    digests = {day: digest_of((api.property, _as_tuple(totals.get(day)))) for day in covered}
    # Google revises figures. A day that had some and is now left out is more likely a fault of the answer.
    due = [day for day, digest in digests.items() if landed.get(day) != digest and (day in totals or day not in landed)]
    for done, day in enumerate(due):
        progress("days of search performance", done, len(due))
        pages = api.pages_of(day) if day in totals else []
        # Totals without pages: those are late, and a later run asks again.
        if pages or day not in totals or not totals[day].impressions:
            _land_day(archive, day, pages, digests[day])


def _land_day(archive: ReportArchive, day: date, pages: list[Figures], digest: str) -> None:
    report = Report(
        subject="performance",
        origin="api",
        name=f"The pages of {day}",
        format="performance-api",
        rows_read=len(pages),
        period_start=day,
        period_end=day,
        is_cut=len(pages) >= MAX_ROWS_IN_A_DAY,
        digest=digest,
    )
    archive.add(report, archive.own({"url": page.keys[0], **page.model_dump(exclude={"keys"})} for page in pages))


def _as_tuple(totals: Figures | None) -> tuple[int, int] | None:
    return (totals.clicks, totals.impressions) if totals else None
