"""Repair the sitemaps of a site in the warehouse, from its stored audits. No request is made.

One audit checks only some of a large site's pages. So the page checks that the warehouse remembers from earlier audits
are loaded too.
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.api.repair.folder import OutputFolder
from sitemap_ingest.api.repair.repairing import Repair, write_repair
from sitemap_ingest.api.sources import folder_url_of
from sitemap_ingest.collect.memory import Progress, no_progress
from sitemap_ingest.contracts.pages import COVERAGE, PAGES
from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.sources.registry import load_raw
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.scratch import scratch_database
from sitemap_ingest.warehouse.published import open_published
from sitemap_ingest.warehouse.site_names import published_site_id

_LATEST_AUDITS = "select site_id, arg_max(audit_id, started_at) from audits group by site_id"
_REMEMBERED = "select distinct url_key, checked_at from urls where site_id = $site_id and is_remembered"
# The audits that made the remembered checks.
_THEIR_AUDITS = f"""
    select distinct audits.audit_id
    from ({_REMEMBERED}) as checks
    asof join (select * from audits where site_id = $site_id) as audits on checks.checked_at >= audits.started_at
"""
# An earlier audit also holds outdated checks: of URLs that were checked again later, or that left the sitemap and
# came back. Only the checks that the warehouse still remembers are kept.
_DELETE_OUTDATED = """
    delete from {checks} as checks
    where audit_id <> $audit_id
        and url_key in (select url_key from raw.urls)
        and not exists (from remembered where url_key = checks.url_key and checked_at = checks.checked_at)
"""


def latest_audits(home: Home) -> dict[str, str]:
    """Return the id of each published site's latest audit."""
    with open_published(home) as warehouse:
        return dict(warehouse.execute(_LATEST_AUDITS).fetchall())


def repair_site(
    home: Home,
    name: str,
    output: Path,
    *,
    base_url: str | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> Repair:
    """Repair a site's latest published audit, with the page checks that the warehouse remembers from earlier ones."""
    folder, folder_url = OutputFolder(output), None if base_url is None else folder_url_of(base_url)
    with open_published(home) as warehouse:
        site_id = published_site_id(warehouse, name)
        audit_id = dict(warehouse.execute(_LATEST_AUDITS).fetchall())[site_id]
        remembered = warehouse.sql(_REMEMBERED, params={"site_id": site_id}).to_arrow_table()
        wanted = {each for (each,) in warehouse.execute(_THEIR_AUDITS, {"site_id": site_id}).fetchall()}
    earlier = [_checks_of(home.landing.open(each)) for each in home.landing.ids(site_id) if each in wanted - {audit_id}]
    with scratch_database() as connection:
        load_raw(connection, [*earlier, home.landing.open(audit_id)])
        models = Models(connection, Project())
        if earlier:
            _keep_only(remembered, connection, models, audit_id)
        return write_repair(connection, models, folder, force=force, folder_url=folder_url, progress=progress)


def _checks_of(audit: StoredAudit) -> StoredAudit:
    """Return an audit with only the tables from which its page checks are judged."""
    tables = {contract.name: audit.tables.get(contract.name, ()) for contract in (AUDITS, PAGES, COVERAGE)}
    return replace(audit, tables=tables, file_keys=(), faulty_keys=())


def _keep_only(remembered: pa.Table, connection: Connection, models: Models, audit_id: str) -> None:
    """Delete outdated checks, but only after judging them: detecting a soft 404 needs all pages of its audit."""
    connection.register("remembered", remembered)
    connection.execute(_DELETE_OUTDATED.format(checks=models.create("int_page_states")), {"audit_id": audit_id})
