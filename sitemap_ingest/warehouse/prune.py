"""Delete old audits and keep the history that was made from them, or delete a site whole."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import Timeout

from sitemap_ingest.settings.places import Place
from sitemap_ingest.sources.registry import AUDIT_SOURCE
from sitemap_ingest.storage.files import partial_file, storage_errors
from sitemap_ingest.storage.shelf import started
from sitemap_ingest.warehouse import marts
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checkpoint import write_checkpoint
from sitemap_ingest.warehouse.handover import delete_handovers
from sitemap_ingest.warehouse.page_lists import delete_page_lists
from sitemap_ingest.warehouse.stamp import read_stamp, write_stamp
from sitemap_ingest.warehouse.writer import as_writer, replace_checkpoint, replace_warehouse


@dataclass(frozen=True)
class Pruned:
    """What was deleted."""

    audit_count: int
    freed_bytes: int


def prune(build: Build, before: datetime) -> Pruned:
    """Delete the audits that began before a time. A site's last published audit stays, and so does any later one.

    A site that is being collected is left for the next time.
    """
    home, landing = build.home, build.home.landing
    with as_writer(home), storage_errors(home.path):
        build.start_from_published()
        old = {
            site_id: [audit_id for audit_id in landing.ids(site_id) if audit_id < last and started(audit_id) < before]
            for site_id, last in build.stamp().built.get(AUDIT_SOURCE.name, {}).items()
        }
        if any(old.values()):
            write_checkpoint(build)
        count = freed = 0
        for site_id in filter(old.get, old):
            with suppress(Timeout):
                freed += landing.delete(site_id, old[site_id])
                count += len(old[site_id])
    return Pruned(count, freed)


def forget(
    build: Build, site_id: str, export_to: Place | None = None, export: Callable[[], None] = lambda: None
) -> None:
    """Delete all data of a site. Its landed data goes last, so an interrupted deletion can be run again."""
    home = build.home
    with as_writer(home), storage_errors(home.path), home.backend.locked(home.landing.lock(site_id)):
        delete_handovers(home)
        build.start_from_published()
        _delete_site(build.marts_path, site_id)
        if home.backend.fetch(home.checkpoint).exists():
            with partial_file(home.checkpoint) as changed:
                _delete_site(shutil.copyfile(home.checkpoint, changed), site_id)
                replace_checkpoint(home, changed)
        # `publish` declines marts that format 1 built, so those are copied as they are.
        if home.has_warehouse() and not build.publish(export_to):
            replace_warehouse(home, build.marts_path)
        export()
        delete_page_lists(home, site_id)
        home.ledger.forget(site_id)
        home.backend.delete_folder(home.landing.folder / site_id)


def _delete_site(database: Path, site_id: str) -> None:
    with marts.open_marts(database) as connection:
        stamp = read_stamp(connection)
        marts.delete_site(connection, site_id)
        write_stamp(connection, stamp.without(site_id))
