"""Audit a site of sites.yml and land the result in the home."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sitemap_ingest.collect.audit import collect_audit
from sitemap_ingest.collect.memory import Progress, no_progress
from sitemap_ingest.collect.plan import plan_for
from sitemap_ingest.collect.recall import recall
from sitemap_ingest.errors import StorageError
from sitemap_ingest.parse.sitemaps.reader import PARSER_VERSION
from sitemap_ingest.settings.model import public_dump
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.landing import Landing
from sitemap_ingest.storage.shelf import started

# Clocks may disagree by this much, as when one machine takes its local time for UTC.
MAX_CLOCK_SKEW = timedelta(hours=15)


def land_audit(
    landing: Landing,
    site: Site,
    urls_with_open_findings: Sequence[str] = (),
    progress: Progress = no_progress,
    urls_with_clicks: Sequence[str] = (),
    *,
    first_pages: Sequence[str] = (),
    is_recheck: bool = False,
) -> StoredAudit:
    """Audit a site and land the result. One site's audits never overlap, so each can build on the last.

    `first_pages` are listed pages that must be fetched. A recheck fetches little but the pages with open findings.
    """
    plan = replace(plan_for(site), first_pages=tuple(first_pages), is_recheck=is_recheck)
    if is_recheck:
        plan = replace(plan, pages=site.pages.model_copy(update={"follow_links": False}))
    with storage_errors(landing.folder), landing.backend.locked(landing.lock(site.name)):
        audit_id = landing.next_id(site.name)
        if is_in_the_future(audit_id):
            raise StorageError(
                f"The last audit of {site.name} is dated {started(audit_id):%Y-%m-%d %H:%M} UTC, and this machine's "
                f"clock says {datetime.now(UTC):%Y-%m-%d %H:%M}. If the clock is wrong, set it. If it was wrong then, "
                "run `sitemap-audit rebuild --without-future`."
            )
        memory = recall(landing, site.name, urls_with_open_findings, with_checks=bool(site.pages.max_pages))
        memory = replace(memory, pages=replace(memory.pages, urls_with_clicks=urls_with_clicks))
        store = landing.store(site.name)
        file_keys = collect_audit(plan, store, memory, started_at=started(audit_id), progress=progress)
        audit = store.stored(site.name, audit_id, file_keys)
        landing.commit(audit, PARSER_VERSION, public_dump(site))
    return audit


def is_in_the_future(audit_id: str) -> bool:
    """Whether an audit is dated so far in the future that this clock or the one that dated it is wrong."""
    return started(audit_id) > datetime.now(UTC) + MAX_CLOCK_SKEW
