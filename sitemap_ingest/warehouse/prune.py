"""Delete old audits and keep the history that was made from them, or delete a site whole."""

from __future__ import annotations

import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import Timeout

from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.ledger import Ledger
from sitemap_ingest.storage.shelf import started
from sitemap_ingest.warehouse import marts
from sitemap_ingest.warehouse.build import Build


@dataclass(frozen=True)
class Pruned:
    """What was deleted."""

    audit_count: int
    freed_bytes: int


def prune(build: Build, before: datetime) -> Pruned:
    """Delete the audits that began before a time. A site's last built audit stays, and so does any not yet built.

    A site that is being collected is left for the next time.
    """
    home, landing = build.home, build.home.landing
    with storage_errors(home.path), home.writer_lock():
        build.recover()
        with marts.open_marts(build.marts_path) as connection:
            old = {
                site_id: [
                    audit_id for audit_id in landing.ids(site_id) if audit_id < last and started(audit_id) < before
                ]
                for site_id, last in marts.latest_audits(connection).items()
            }
            if any(old.values()):
                marts.copy_tables(connection, build.project.models_in("marts/history"), home.checkpoint)
        count = freed = 0
        for site_id in filter(old.get, old):
            with suppress(Timeout):
                freed += landing.delete(site_id, old[site_id])
                count += len(old[site_id])
    return Pruned(count, freed)


def forget(home: Home, site_id: str) -> None:
    """Delete everything of a site. Its audits go last, so that a deletion which is cut short can be run again."""
    rules_dir, export_to = Build(home, Project()).last_folders() or (None, None)
    build = Build(home, Project(rules_dir))
    with storage_errors(home.path), home.writer_lock(), home.landing.lock(site_id):
        build.recover()
        for database in filter(Path.exists, (home.checkpoint, build.marts_path)):
            with marts.open_marts(database) as connection:
                marts.delete_site(connection, site_id)
        Ledger(home.ledger).forget(site_id)
        if home.warehouse.exists():
            build.publish(export_to)
        shutil.rmtree(home.landing.folder / site_id)
