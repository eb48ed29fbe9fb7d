"""The steps of a build before and after dbt: load a batch, check it, check the marts and publish them.

dbt commits model by model, so a killed build leaves the private marts half changed. `BuildState` records that, and the
next build starts again from the published file. The caller holds the home's writer lock.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import duckdb

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.errors import ContractError, SitemapError, StorageError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.settings.places import Place
from sitemap_ingest.sources.registry import AUDIT_SOURCE, LEDGER_SOURCE, RAW_TABLES, SOURCES
from sitemap_ingest.sources.source import Batch, Source
from sitemap_ingest.storage.database import connect, literal, opens, remove_database
from sitemap_ingest.storage.files import copy_file, remove_partial_files, storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse import marts
from sitemap_ingest.warehouse.batch import Pending, next_batch, pending, refuse_dropped_future
from sitemap_ingest.warehouse.checks import Checked, breaches, check_table, require
from sitemap_ingest.warehouse.culprits import set_aside_breaches, set_aside_culprits
from sitemap_ingest.warehouse.handover import delete_handovers, hand_over, handed_over
from sitemap_ingest.warehouse.migration.steps import migrate
from sitemap_ingest.warehouse.page_lists import save_page_lists
from sitemap_ingest.warehouse.stamp import Stamp, read_stamp, write_stamp
from sitemap_ingest.warehouse.state import (
    BuildState,
    Publication,
    change_state,
    read_publication,
    read_state,
    write_publication,
)
from sitemap_ingest.warehouse.writer import replace_warehouse


@dataclass(frozen=True)
class Build:
    """Builds and publishes the warehouse of one home."""

    home: Home
    project: Project

    @property
    def marts_path(self) -> Path:
        """The private copy of the marts, into which dbt writes."""
        return self.home.work / "marts.duckdb"

    @property
    def scratch_path(self) -> Path:
        """The raw tables and the models before the marts, for the last batch."""
        return self.home.work / "scratch.duckdb"

    @property
    def state(self) -> BuildState:
        """How far the last build got."""
        return read_state(self.home)

    @property
    def published(self) -> Stamp:
        """The stamp of the published file. It needs no lock."""
        return read_publication(self.home).published if self.home.has_warehouse() else Stamp()

    def waiting(self) -> Pending:
        """Return what has landed and is not published. It needs no lock."""
        return pending(self.home, self.published)

    def is_outdated(self) -> bool:
        """Whether the models have changed since the published tables were built. It needs no lock."""
        return self.home.has_warehouse() and self.published.models != self.project.logic

    def lasting_models(self) -> Sequence[str]:
        """Return the views and seeds that the scratch file holds as today's project defines them."""
        state = self.state
        return state.lasting if state.scratch_for == self.project.fingerprint and self.scratch_path.exists() else ()

    def is_prepared(self) -> bool:
        """Whether every model exists as today's project defines it, so that only those with new input need to run."""
        return bool(self.lasting_models() and not self.state.is_replay and self.published.models == self.project.logic)

    def is_loaded(self) -> bool:
        """Whether the raw tables hold a batch that today's models can run on."""
        return self.state.is_loaded and self._has_scratch() and opens(self.marts_path)

    def stamp(self) -> Stamp:
        """Return the stamp of the private marts. Raise if they hold a future-dated audit that was set aside."""
        with marts.open_marts(self.marts_path) as connection:
            stamp = read_stamp(connection)
        refuse_dropped_future(self.home, stamp.built.get(AUDIT_SOURCE.name, {}).values())
        return stamp

    def load(self, sources: Sequence[Source] = SOURCES) -> None:
        """Load the next batch of these sources into the raw tables. An unprepared build loads all sources."""
        with storage_errors(self.home.path):
            self.recover()
            self.restore_ledger()
            self._note(is_loaded=False)
            batch = next_batch(self.home, self.stamp(), self.project.logic, sources if self.is_prepared() else SOURCES)
            try:
                with connect(self.scratch_path) as connection:
                    for source in SOURCES:
                        source.load(connection, self.home, batch)
            except duckdb.Error as error:
                if message := set_aside_breaches(self.home, batch):
                    raise ContractError(message) from error
                raise
            self._note(phase="loaded", batch=batch, is_loaded=True, modelled=self.state.lasting)

    def check_raw(self) -> dict[str, Checked]:
        """Check the raw tables against their contracts. Landed data that breaks one is set aside."""
        with storage_errors(self.home.path), connect(self.scratch_path) as connection:
            results = {name: check_table(connection, table, f"raw.{name}") for name, table in RAW_TABLES.items()}
            if breaches(results):
                self._note(is_loaded=False)
                return _with_message(results, set_aside_breaches(self.home, self.state.batch))
        return results

    @contextmanager
    def modelling(
        self, models: Collection[str], needed: Collection[str], lasting: Collection[str] = ()
    ) -> Iterator[None]:
        """Wrap a dbt run of these models. The batch counts as built once all `needed` models have run on it.

        `lasting` names the views and seeds. They need not run again until the project changes.
        """
        with storage_errors(self.home.path):
            modelled = {*self.state.modelled, *models}
            # A run that is killed may leave a model half written, so until it ends no batch counts as loaded.
            self._note(phase="changing", is_loaded=False)
        try:
            yield
        except SitemapError as error:
            if message := self._set_aside_culprits():
                raise ContractError(message) from error
            raise
        with storage_errors(self.home.path):
            if modelled >= set(needed):
                self._note(phase="modelled", is_loaded=True, modelled=sorted(modelled), lasting=sorted(lasting))
            else:
                self._note(is_loaded=True, modelled=sorted(modelled))

    def check_marts(self) -> dict[str, Checked]:
        """Check the batch's rows in the marts that have run on it. If all have run and pass, advance the stamp."""
        if not self.is_loaded():
            return {}
        state = self.state
        of_batch = f"where site_id in ({', '.join(map(literal, state.batch.site_ids)) or 'null'}) or site_id is null"
        with storage_errors(self.home.path), marts.open_marts(self.marts_path) as connection:
            results = {
                name: check_table(connection, PUBLISHED_TABLES[name], f'"{name}" {of_batch}')
                for name in sorted(PUBLISHED_TABLES.keys() & state.modelled)
            }
            is_sound, is_whole = not breaches(results), state.phase == "modelled"
            if is_sound and is_whole:
                marts.describe(connection, self.project)
                write_stamp(connection, read_stamp(connection).after(state.batch, self.project.logic))
        if is_sound and is_whole:
            self._note(phase="sound")
        return _with_message(results, self._set_aside_culprits()) if is_whole and not is_sound else results

    def publish(self, export_to: Place | None = None) -> bool:
        """Replace the published file with a copy of the private marts. Open readers keep the old file.

        Return False, and publish nothing, while models or further passes are still to run. `export_to` is only noted.
        """
        if self.state.phase == "modelled":
            require(self.check_marts())
        with storage_errors(self.home.path):
            if self.state.phase not in ("loaded", "sound") or not opens(self.marts_path):
                return False
            stamp = self.stamp()
            if self.state.batch.has_more and self.state.phase == "sound":
                hand_over(self.home, self.marts_path, self.project.fingerprint)
            if not stamp.models or self.state.batch.has_more:
                return False
            self.home.backend.confirm(self.home.writer_lock)
            with marts.open_marts(self.marts_path) as connection:
                save_page_lists(connection, self.home, self.project)
            replace_warehouse(self.home, self.marts_path)
            places = (self.project.rules_dir, export_to)
            folders = [str(place.absolute()) if isinstance(place, Path) else place for place in places]
            publication = Publication(stamp, folders, ever_exported=read_publication(self.home).ever_exported)
            write_publication(self.home, publication)
            self._note(is_replay=False, base_digest=publication.digest)
            delete_handovers(self.home)
        return True

    def publish_ledger(self, export_to: Place | None = None) -> bool:
        """Publish what was just sent. Its models run in this process, since dbt would take seconds to start.

        Return False if there is nothing new, or if an unfinished build must come first and will take it along.
        """
        state, names = self.state, [table.name for table in LEDGER_SOURCE.tables]
        is_finished = state.phase == "sound" and not state.batch.has_more and self.is_prepared()
        if not (is_finished and LEDGER_SOURCE in self.waiting() and self.is_loaded()):
            return False
        self.load([LEDGER_SOURCE])
        with self.modelling(names, names, state.lasting), storage_errors(self.home.path), connect() as scratch:
            LEDGER_SOURCE.load(scratch, self.home, self.state.batch)
            with marts.open_marts(self.marts_path) as connection:
                for name in names:
                    connection.execute(f"delete from {name}")
                    connection.from_arrow(Models(scratch, self.project).table(name)).insert_into(name)
        return self.publish(export_to)

    def recover(self) -> None:
        """Restore the private marts, if they are missing, half changed or of another project."""
        for folder in (self.home.path, self.home.work):
            remove_partial_files(folder)
        is_whole = self.state.phase in ("loaded", "sound") and opens(self.marts_path)
        if not is_whole or self.state.scratch_for != self.project.fingerprint:
            unfinished = handed_over(self.home, self.project.fingerprint)
            if not (unfinished and self.start_from(unfinished)):
                self.start_from_published()
        self._drop_stale_scratch()

    def restore_ledger(self) -> None:
        """Give the ledger back the rows that only the marts still have, since those tables are made from it."""
        ledger = self.home.ledger
        with marts.open_marts(self.marts_path) as connection:
            for table in LEDGER_SOURCE.tables:
                if table.name in marts.table_names(connection):
                    recorded = connection.from_arrow(ledger.table(table))
                    lost = connection.table(table.name).select(*recorded.columns).except_(recorded)
                    ledger.restore(table, lost.order("all").to_arrow_table().to_pylist())

    def start_from_published(self) -> None:
        """Discard unpublished changes. If the published file is missing or damaged, start from the checkpoint."""
        if not (self.home.has_warehouse() and self.start_from(self.home.warehouse)):
            self.start_from_checkpoint()

    def start_from_checkpoint(self) -> None:
        """Make the next builds replay all that has landed after the checkpoint, or all if there is none."""
        if not self.start_from(self.home.checkpoint):
            checkpoint = self.home.address(self.home.checkpoint)
            raise StorageError(f"{checkpoint} is damaged. Restore it, or delete it to lose pruned history.")

    def start_from(self, database: Path) -> bool:
        """Make the private marts a migrated copy of a file, or empty if there is none. Return False on damage."""
        is_replay = database != self.home.warehouse
        self._note(phase="changing", batch=Batch(), is_loaded=False, modelled=[], is_replay=is_replay)
        remove_database(self.marts_path)
        if self.home.backend.fetch(database).exists():
            copy_file(database, self.marts_path)
            if not marts.is_readable(self.marts_path):
                return False
        self._drop_stale_scratch()
        migrate(self.home, self.project, self.marts_path, database)
        self._note(phase="sound")
        return True

    def _drop_stale_scratch(self) -> None:
        if not self._has_scratch():
            remove_database(self.scratch_path)
            self._note(is_loaded=False, scratch_for=self.project.fingerprint, lasting=[])

    def _has_scratch(self) -> bool:
        return self.state.scratch_for == self.project.fingerprint and opens(self.scratch_path)

    def _set_aside_culprits(self) -> str:
        with storage_errors(self.home.path):
            return set_aside_culprits(self.home, self.state.batch, read_publication(self.home).published)

    def _note(self, **changes: Any) -> None:
        change_state(self.home, **changes)


def _with_message(results: dict[str, Checked], message: str) -> dict[str, Checked]:
    """Put a message, if there is one, in place of the first error."""
    first = next(name for name, result in results.items() if result.error)
    return results | {first: replace(results[first], error=message)} if message else results
