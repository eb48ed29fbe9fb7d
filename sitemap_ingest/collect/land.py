"""Audit a site of sites.yml and land the result in the home."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from sitemap_ingest.collect.audit import collect_audit
from sitemap_ingest.collect.memory import Progress, no_progress
from sitemap_ingest.collect.plan import plan_for
from sitemap_ingest.collect.recall import recall
from sitemap_ingest.parse.sitemap import PARSER_VERSION
from sitemap_ingest.settings.model import public_dump
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.landing import Landing, audit_id_at, started


def land_audit(
    landing: Landing, site: Site, urls_with_open_findings: Sequence[str] = (), progress: Progress = no_progress
) -> StoredAudit:
    """Audit a site and land the result. One site's audits never overlap, so each can build on the last."""
    with storage_errors(landing.folder), landing.lock(site.name):
        earlier = landing.audit_ids(site.name)
        # The order of audits must hold even when the clocks of two workers disagree.
        started_at = max([datetime.now(UTC), *(started(last) + timedelta(microseconds=1) for last in earlier[-1:])])
        memory = recall(earlier, landing.open, urls_with_open_findings)
        store = landing.store(site.name)
        file_keys = collect_audit(plan_for(site), store, memory, started_at=started_at, progress=progress)
        audit = store.stored(site.name, audit_id_at(site.name, started_at), file_keys)
        landing.commit(audit, PARSER_VERSION, public_dump(site))
    return audit
