"""Repair the sitemaps of a site in the warehouse, from the facts that its audits landed. No request is made."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import pyarrow as pa

from sitemap_ingest.api.repair.folder import OutputFolder
from sitemap_ingest.api.repair.repairing import Repair, write_repair
from sitemap_ingest.api.sources import folder_url_of
from sitemap_ingest.collect.memory import Progress, no_progress
from sitemap_ingest.contracts.pages import COVERAGE, PAGES
from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.sources.registry import load_raw
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.database import Connection, connect
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published

_NAMES_IN_A_MESSAGE = 20

_LATEST_AUDITS = "select site_id, arg_max(audit_id, started_at) from audits group by site_id order by site_id"
_REMEMBERED = "select distinct url_key, checked_at from urls where site_id = $site_id and is_remembered"
_THEIR_AUDITS = f"""
    select distinct audits.audit_id
    from ({_REMEMBERED}) as checks
    asof join (select * from audits where site_id = $site_id) as audits on checks.checked_at >= audits.started_at
"""
# An earlier audit also holds checks that were made again since, or that ended when their URL left the sitemap.
_FORGET = """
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
        site_id, audit_id = _latest_audit(warehouse, home, name)
        remembered = warehouse.sql(_REMEMBERED, params={"site_id": site_id}).to_arrow_table()
        wanted = {each for (each,) in warehouse.execute(_THEIR_AUDITS, {"site_id": site_id}).fetchall()}
    earlier = [_checks_of(home.landing.open(each)) for each in home.landing.ids(site_id) if each in wanted - {audit_id}]
    with (
        storage_errors(Path(gettempdir())),
        TemporaryDirectory(prefix="sitemap-audit-") as scratch,
        connect(spill_to=Path(scratch)) as connection,
    ):
        load_raw(connection, [*earlier, home.landing.open(audit_id)])
        models = Models(connection, Project())
        if earlier:
            _keep_only(remembered, connection, models, audit_id)
        return write_repair(connection, models, folder, force=force, folder_url=folder_url, progress=progress)


def _latest_audit(warehouse: Connection, home: Home, name: str) -> tuple[str, str]:
    audits = warehouse.execute(_LATEST_AUDITS).fetchall()
    for site_id, audit_id in audits:
        if site_id.lower() == name.strip().lower():
            return site_id, audit_id
    names = [site_id for site_id, _ in audits]
    listed = ", ".join(names[:_NAMES_IN_A_MESSAGE]) + (", …" if names[_NAMES_IN_A_MESSAGE:] else "")
    raise SettingsError(f"{home.warehouse} has no site named {name!r}. Pass --site with one of: {listed}.")


def _checks_of(audit: StoredAudit) -> StoredAudit:
    """Return an audit with only the tables from which its page checks are judged."""
    tables = {contract.name: audit.tables.get(contract.name, ()) for contract in (AUDITS, PAGES, COVERAGE)}
    return replace(audit, tables=tables, file_keys=(), faulty_keys=())


def _keep_only(remembered: pa.Table, connection: Connection, models: Models, audit_id: str) -> None:
    """The checks are judged first, since a soft 404 is told by comparing all pages of its audit."""
    connection.register("remembered", remembered)
    connection.execute(_FORGET.format(checks=models.create("int_page_checks")), {"audit_id": audit_id})
