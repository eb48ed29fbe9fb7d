"""The steps of a build around dbt: load a batch, check it, accept the marts and publish them.

dbt commits model by model, so a build that dies leaves the private marts half changed. A marker says so, and
the next build starts again from the published file. The caller holds the home's writer lock.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import duckdb

from sitemap_ingest.contracts.ledger import SUBMISSIONS
from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.errors import ContractError, SitemapError, StorageError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.sources.registry import RAW_TABLES, load_raw
from sitemap_ingest.sources.source import load_table
from sitemap_ingest.storage.database import Connection, connect, literal, opens, remove_database
from sitemap_ingest.storage.files import copy_file, remove_partial_files, storage_errors, write_text
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.ledger import Ledger
from sitemap_ingest.storage.shelf import site_of
from sitemap_ingest.warehouse import marts
from sitemap_ingest.warehouse.batch import Batch, next_batch, set_aside, set_aside_broken, waiting
from sitemap_ingest.warehouse.checks import Checked, check_table, require
from sitemap_ingest.warehouse.culprits import culprits
from sitemap_ingest.warehouse.open_findings import save_open_findings

# loaded: a batch waits in the raw tables. changing: dbt has begun. modelled: dbt has ended, unchecked.
# sound: the private marts are whole, and published or fit to be.
Phase = Literal["loaded", "changing", "modelled", "sound"]


@dataclass(frozen=True)
class Build:
    """The writer of one home."""

    home: Home
    project: Project

    @property
    def phase(self) -> Phase | None:
        """How far the last build got."""
        phase: Phase | None = self._state().get("phase")
        return phase

    @property
    def batch(self) -> list[str]:
        """The audits that were last loaded."""
        return list(self._state().get("batch", ()))

    @property
    def has_more(self) -> bool:
        """Whether the loaded batch left audits for a further pass."""
        return bool(self._state().get("has_more"))

    def waiting(self) -> list[str]:
        """Return the audits that have landed and are not published. It needs no lock."""
        return waiting(self.home.landing, self._state().get("published", {}) if self.home.warehouse.exists() else {})

    def is_outdated(self) -> bool:
        """Whether the published tables were made by other models."""
        return self._state().get("models") not in (None, self.project.fingerprint)

    def last_folders(self) -> tuple[Path | None, Path | None] | None:
        """Return the `rules_dir` and the `export_parquet` of the last publish, if one is on record."""
        if not (folders := self._state().get("folders")):
            return None
        return folders[0] and Path(folders[0]), folders[1] and Path(folders[1])

    def start_over(self) -> None:
        """Make the next load replay every landed audit, from the checkpoint if there is one."""
        with storage_errors(self.home.path):
            if not self._restore(self.home.checkpoint):
                raise StorageError(
                    f"{self.home.checkpoint} is damaged. Restore it, or delete it to lose pruned history."
                )

    def load(self) -> Batch:
        """Load the next batch into the raw tables."""
        with storage_errors(self.home.path):
            self.recover()
            with marts.open_marts(self.marts_path) as connection:
                built = marts.latest_audits(connection)
                is_current = marts.built_by(connection) == self.project.fingerprint
                judged = marts.latest_audits(connection, "trigger_summary") if is_current else {}
            batch = next_batch(self.home.landing, built, judged)
            remove_database(self.scratch_path)
            submissions = Ledger(self.home.ledger).submissions()
            try:
                with connect(self.scratch_path) as connection:
                    load_raw(connection, batch.audits, already_built=batch.already_built)
                    load_table(connection, SUBMISSIONS, submissions)
            except duckdb.Error as error:
                if messages := set_aside_broken(self.home.landing, batch):
                    raise ContractError(" ".join(messages)) from error
                raise
            self._note(phase="loaded", has_more=batch.has_more, batch=[audit.audit_id for audit in batch.audits])
        return batch

    def recover(self) -> None:
        """Make the private marts whole, from the published file if the last build left them otherwise."""
        for folder in (self.home.path, self.home.work):
            remove_partial_files(folder)
        if self.phase in ("loaded", "sound") and opens(self.marts_path):
            self._note(phase="sound")
        elif not (self.home.warehouse.exists() and self._restore(self.home.warehouse)):
            self.start_over()

    def check_raw(self) -> dict[str, Checked]:
        """Hold the raw tables against their contracts. An audit that breaks one is set aside."""
        with storage_errors(self.home.path), connect(self.scratch_path) as connection:
            results = {name: check_table(connection, table, f"raw.{name}") for name, table in RAW_TABLES.items()}
            if broken := [name for name, result in results.items() if result.error]:
                self._note(phase="sound")
                batch = Batch([self.home.landing.open(audit_id) for audit_id in self.batch])
                for message in set_aside_broken(self.home.landing, batch):
                    results[broken[0]] = replace(results[broken[0]], error=message)
        return results

    @contextmanager
    def modelling(self, *, is_whole: bool = True) -> Iterator[None]:
        """Enclose a run of dbt. After one that selects only some models, the marts are not fit to be published."""
        with storage_errors(self.home.path):
            self._note(phase="changing")
            with marts.open_marts(self.marts_path) as connection:
                self._drop_outdated(connection)
        try:
            yield
        except SitemapError as error:
            if messages := self._set_aside_culprits():
                raise ContractError(messages) from error
            raise
        if is_whole:
            with storage_errors(self.home.path):
                self._note(phase="modelled")

    def check_marts(self) -> dict[str, Checked]:
        """Hold the batch's rows in the marts against their contracts, and accept the marts if all are kept."""
        if self.phase not in ("modelled", "sound"):
            raise StorageError("Not every model has been built for these audits. Launch the job sitemap_audit_build.")
        site_ids = sorted({site_of(audit_id) for audit_id in self.batch})
        of_batch = f"where site_id in ({', '.join(map(literal, site_ids)) or 'null'}) or site_id is null"
        with storage_errors(self.home.path):
            with marts.open_marts(self.marts_path) as connection:
                results = {
                    name: check_table(connection, table, f"{name} {of_batch}")
                    for name, table in PUBLISHED_TABLES.items()
                }
                if not (broken := [name for name, result in results.items() if result.error]):
                    marts.describe(connection, self.project)
                    marts.stamp(connection, self.project)
            if not broken:
                self._note(phase="sound")
            elif messages := self._set_aside_culprits():
                results[broken[0]] = replace(results[broken[0]], error=messages)
        return results

    def publish(self, export_to: Path | None = None) -> None:
        """Put a copy of the accepted marts where analysts read them. Whoever has the old file open keeps it."""
        if self.phase != "sound":
            require(self.check_marts())
        with storage_errors(self.home.path):
            with marts.open_marts(self.marts_path) as connection:
                published, models = marts.latest_audits(connection), marts.built_by(connection)
                save_open_findings(connection, self.home, self.project)
            copy_file(self.marts_path, self.home.warehouse)
            folders = [folder and str(folder.absolute()) for folder in (self.project.rules_dir, export_to)]
            self._note(published=published, models=models, folders=folders)
        if export_to:
            with storage_errors(export_to), marts.open_marts(self.marts_path) as connection:
                marts.export_parquet(connection, export_to)

    def publish_submissions(self, export_to: Path | None = None) -> None:
        """Publish again if the ledger has grown. Only one model reads it, so dbt need not start."""
        rows = Ledger(self.home.ledger).submissions()
        with storage_errors(self.home.path):
            self.recover()
            with connect() as scratch, marts.open_marts(self.marts_path) as connection:
                # Marts that are ahead of the published file, or behind it, wait for their build.
                if marts.latest_audits(connection) != self._state().get("published"):
                    return
                if connection.execute("select count(*) from submissions").fetchall() == [(rows.num_rows,)]:
                    return
                scratch.execute("create schema raw")
                load_table(scratch, SUBMISSIONS, rows)
                connection.register("modelled", Models(scratch, self.project).table("submissions"))
                connection.execute("begin; delete from submissions; insert into submissions from modelled; commit")
        self.publish(export_to)

    @property
    def marts_path(self) -> Path:
        """The private marts."""
        return self.home.work / "marts.duckdb"

    @property
    def scratch_path(self) -> Path:
        """The raw tables and the models before the marts, for one batch."""
        return self.home.work / "scratch.duckdb"

    def _set_aside_culprits(self) -> str:
        """Set aside the new audits on which the models fail, and say so."""
        landing = self.home.landing
        new = set(self.waiting())
        with storage_errors(self.home.path):
            causes = culprits([landing.open(audit_id) for audit_id in self.batch], self.home.work)
            blamed = [audit_id for audit_id in self.batch if site_of(audit_id) in causes and audit_id in new]
            return " ".join(set_aside(landing, each, ContractError(causes[site_of(each)])) for each in blamed)

    def _restore(self, source: Path) -> bool:
        """Start from a copy of a file, or from nothing if there is none. Return False if the file is damaged."""
        self._note(phase="changing")
        remove_database(self.marts_path)
        if source.exists():
            copy_file(source, self.marts_path)
            if not opens(self.marts_path):
                return False
        with marts.open_marts(self.marts_path):
            pass
        self._note(phase="sound", batch=[])
        return True

    def _drop_outdated(self, connection: Connection) -> None:
        """When the models have changed, all but history is made again from each site's latest audit."""
        if marts.built_by(connection) != self.project.fingerprint:
            outdated = set(marts.table_names(connection)) - set(self.project.models_in("marts/history"))
            for name in outdated:
                connection.execute(f'drop table "{name}"')

    def _state(self) -> Mapping[str, Any]:
        try:
            return dict(json.loads((self.home.work / "state.json").read_text(encoding="utf-8")))
        except (FileNotFoundError, ValueError):
            return {}

    def _note(self, **changes: object) -> None:
        write_text(self.home.work / "state.json", json.dumps({**self._state(), **changes}))
