"""Lands all that is new in Search Console for a site. A part that fails is reported, and the others go on."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sitemap_ingest.collect.files import Warn, configured_files, warn_of_problems
from sitemap_ingest.collect.google_account import ServiceAccount, TokenError
from sitemap_ingest.collect.memory import Progress, no_progress
from sitemap_ingest.collect.recall import recall
from sitemap_ingest.collect.search_console.api import MAX_REPORT_BYTES, READ_SCOPE, ApiError, SearchConsoleApi
from sitemap_ingest.collect.search_console.exports import land_exports
from sitemap_ingest.collect.search_console.inspection import land_inspections
from sitemap_ingest.collect.search_console.landed import ConsoleReport, LandedReports
from sitemap_ingest.collect.search_console.performance import land_performance
from sitemap_ingest.collect.search_console.sitemaps import land_sitemaps
from sitemap_ingest.collect.services import open_client
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.landing import Landing


def land_search_console(home: Home, site: Site, warn: Warn, progress: Progress = no_progress) -> list[ConsoleReport]:
    """Land the site's `exports` and, if it has credentials, the API's answers. Return what was new."""
    settings = site.search_console
    with LandedReports.landing(home, site) as reports:
        paths = configured_files(settings.exports, "search_console.exports", warn)
        warn_of_problems(land_exports(reports, site, paths), warn)
        if settings.credentials:
            try:
                _land_answers(reports, home.landing, site, settings.credentials, warn, progress)
            except (SettingsError, TokenError) as error:
                warn(f"Search Console was not read. {error}")
    return reports.added


def _land_answers(
    reports: LandedReports, audits: Landing, site: Site, key_file: Path, warn: Warn, progress: Progress
) -> None:
    settings = site.search_console
    # Inspections use a client without retries. A retry would use up Google's quota without counting in our budget.
    with open_client(site, site.policy.retry, MAX_REPORT_BYTES) as client, open_client(site) as single_try:
        account = ServiceAccount(client, key_file, "search_console.credentials", READ_SCOPE)
        api = SearchConsoleApi(client, account, site)
        parts: dict[str, Callable[[], None]] = {"list of sitemaps": partial(land_sitemaps, api, reports)}
        if settings.days:
            parts["performance"] = partial(land_performance, api, reports, settings.days, progress)
        if settings.inspect_per_day:
            listing = recall(audits, site.name, (), with_checks=False).pages.listing
            inspector = SearchConsoleApi(single_try, account, site)
            parts["URL inspections"] = partial(
                land_inspections, inspector, reports, listing, settings.inspect_per_day, progress
            )
        for name, land in parts.items():
            try:
                land()
            except ApiError as error:
                warn(f"Not all of Search Console's {name} could be read. {error}")
