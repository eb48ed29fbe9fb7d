"""Find the sites whose audits make the models fail, so that they cannot hold up the others."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path

import duckdb

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.sources.registry import load_raw
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.database import connect
from sitemap_ingest.warehouse.checks import check_table


def culprits(audits: Sequence[StoredAudit], work: Path) -> dict[str, str]:
    """Return the cause for each such site. Where no site is sound, nobody is held up and none is blamed.

    A team's own rules are left out, since a mistake in one of those is no fault of an audit.
    """
    site_ids = sorted({audit.site_id for audit in audits})
    project = Project()

    def among(suspects: list[str]) -> dict[str, str]:
        cause = _failure([audit for audit in audits if audit.site_id in suspects], project, work)
        if not cause or len(suspects) == 1:
            return dict.fromkeys(suspects, cause) if cause else {}
        return among(suspects[::2]) | among(suspects[1::2])

    if len(site_ids) < 2:
        return {}
    found = among(site_ids)
    return found if len(found) < len(site_ids) else {}


def _failure(audits: Sequence[StoredAudit], project: Project, work: Path) -> str | None:
    with tempfile.TemporaryDirectory(dir=work) as spill, connect(spill_to=Path(spill)) as connection:
        load_raw(connection, audits)
        models = Models(connection, project)
        try:
            results = [check_table(connection, table, models.create(name)) for name, table in PUBLISHED_TABLES.items()]
        except (duckdb.DataError, duckdb.InvalidInputException) as error:
            return f"A model fails on it: {str(error)[:500]}"
    return next((result.error for result in results if result.error), None)
