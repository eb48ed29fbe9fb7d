"""Delete old audits, and keep the history that was made from them."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from sitemap_ingest.warehouse import marts
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.files import storage_errors
from sitemap_ingest.warehouse.landing import started


@dataclass(frozen=True)
class Pruned:
    """What was deleted."""

    audit_count: int
    freed_bytes: int


def prune(build: Build, before: datetime) -> Pruned:
    """Delete the audits that began before a time. A site's last built audit stays, and so does any not yet built."""
    home, landing = build.home, build.home.landing
    with storage_errors(home.path), home.writer_lock():
        build.recover()
        with marts.open_marts(build.marts_path) as connection:
            old = {
                site_id: [
                    audit_id
                    for audit_id in landing.audit_ids(site_id)
                    if audit_id < last and started(audit_id) < before
                ]
                for site_id, last in marts.latest_audits(connection).items()
            }
            if any(old.values()):
                marts.copy_tables(connection, build.project.models_in("marts/history"), home.checkpoint)
        freed = sum(landing.delete(site_id, audit_ids) for site_id, audit_ids in old.items() if audit_ids)
    return Pruned(sum(map(len, old.values())), freed)
