"""Run the jobs in this process, for the commands. It is the same build that the sensor launches."""

from __future__ import annotations

import contextlib
import io
import sys
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import dagster as dg
import sqlalchemy.exc

from sitemap_ingest.errors import ContractError, StorageError
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.shelf import site_of
from sitemap_ingest.warehouse.culprits import set_aside_times
from sitemap_ingest.warehouse.destinations import ExportError, owed_exports
from sitemap_orchestration.defs.audits.assets import audit_config
from sitemap_orchestration.defs.warehouse.jobs import assets_to_build
from sitemap_orchestration.instance import instance_for_command
from sitemap_orchestration.liveness import fail_dead_runs, mark_alive
from sitemap_orchestration.names import (
    BUILD_JOB,
    COLLECT_JOB,
    COMMAND_TAG,
    PREFIX,
    RANGE_END_TAG,
    RANGE_START_TAG,
)
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline
from sitemap_orchestration.wiring import collecting_definitions, definitions_for


@dataclass(frozen=True)
class Jobs:
    """The jobs of a pipeline. A failed site is reported to the observer, and a failed build raises."""

    pipeline: Pipeline
    observer: Observer
    instance: dg.DagsterInstance

    def collect(self, first: str, last: str, *, is_recheck: bool, first_pages: Mapping[str, Sequence[str]]) -> None:
        """Collect a range of sites, side by side."""
        job = collecting_definitions(self.pipeline, self.observer).resolve_job_def(COLLECT_JOB)
        with contextlib.suppress(dg.Failure):
            config = audit_config(is_recheck=is_recheck, first_pages=first_pages)
            self._execute(job, {RANGE_START_TAG: first, RANGE_END_TAG: last}, config=config)

    def build(self, *, sends: bool, start: Callable[[], None] = lambda: None) -> None:
        """Run the build job until everything that has landed is published. The caller holds the writer's lock.

        When broken data is set aside, its site is reported as failed. The build then begins again, with `start`.
        """
        build = self.pipeline.build
        definitions = definitions_for(self.pipeline, self.observer)
        job = definitions.resolve_job_def(BUILD_JOB)
        assets = [each for each in definitions.assets or () if isinstance(each, dg.AssetsDefinition)]
        was_sound = True
        start()
        while True:
            before = set_aside_times(build.home).keys()
            try:
                self._execute(job, {}, assets_to_build(build, assets, sends=sends))
            except ContractError as error:
                if not (rejected := set_aside_times(build.home).keys() - before):
                    raise
                for site_id in sorted(set(map(site_of, rejected))):
                    self.observer.site_failed(site_id, error)
                was_sound = True
                start()
                continue
            except ExportError as error:
                # The observer has been told. A run in this process ends at its first failure.
                for kind in owed_exports(build.home, self.pipeline.config) - {error.kind}:
                    with contextlib.suppress(ExportError):
                        self._execute(job, {}, [dg.AssetKey([PREFIX, kind])])
            # If a run finds a work file damaged, it needs more models than were selected. The next run has them all.
            is_sound = build.state.phase == "sound"
            if is_sound and not build.state.batch.has_more:
                return
            if not (is_sound or was_sound):
                raise StorageError(f"The build did not finish twice. Delete {build.home.work}, and run again.")
            was_sound = is_sound

    def _execute(
        self,
        job: dg.JobDefinition,
        tags: Mapping[str, str],
        keys: Sequence[dg.AssetKey] | None = None,
        config: Mapping[str, object] | None = None,
    ) -> None:
        run_id = str(uuid.uuid4())
        mark_alive(self.pipeline.home, run_id)
        level = "DEBUG" if self.observer.is_debug else "CRITICAL"
        config = {"loggers": {"console": {"config": {"log_level": level}}}, **(config or {})}
        try:
            job.execute_in_process(
                config, self.instance, run_id=run_id, asset_selection=keys, tags={COMMAND_TAG: "run", **tags}
            )
        except dg.DagsterExecutionInterruptedError:
            raise KeyboardInterrupt from None


@contextlib.contextmanager
def open_jobs(pipeline: Pipeline, observer: Observer) -> Iterator[Jobs]:
    """Yield the jobs."""
    # dagster-dbt prints dbt's log, and stdout is for the command's data.
    dbt_log = sys.stderr if observer.is_debug else io.StringIO()
    with (
        _history_errors(pipeline.home),
        instance_for_command(pipeline.home) as instance,
        contextlib.redirect_stdout(dbt_log),
    ):
        fail_dead_runs(pipeline.home, instance)
        yield Jobs(pipeline, observer, instance)


@contextlib.contextmanager
def _history_errors(home: Home) -> Iterator[None]:
    """On a full disk, Dagster's own database is often the first to fail."""
    with storage_errors(home.path):
        try:
            yield
        except sqlalchemy.exc.OperationalError as error:
            raise OSError(f"Dagster cannot record the run: {error.orig}") from error
