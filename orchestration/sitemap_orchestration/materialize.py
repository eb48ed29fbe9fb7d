"""Materialize the assets once, in this process: collect the sites side by side, then build."""

from __future__ import annotations

import contextlib
import io
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence

import dagster as dg
import sqlalchemy.exc

from sitemap_ingest.errors import ContractError
from sitemap_ingest.settings.sites import Config
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.shelf import site_of
from sitemap_ingest.warehouse.build import Build
from sitemap_orchestration.dbt_project import StagedProject
from sitemap_orchestration.instance import open_instance
from sitemap_orchestration.liveness import fail_dead_runs, mark_alive
from sitemap_orchestration.names import BUILD_JOB, COLLECT_JOB, COMMAND_TAG
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline
from sitemap_orchestration.wiring import definitions_for

_TAGS = {COMMAND_TAG: "run"}
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def materialize(config: Config, build: Build, staged: StagedProject, names: Sequence[str], observer: Observer) -> None:
    """Run both jobs. A site that fails is told to the observer; a build that fails raises."""
    # A run takes a range of partitions, so the chosen sites are put next to each other.
    chosen_first = tuple(sorted(config.sites, key=lambda site: site.name not in names))
    definitions = definitions_for(Pipeline(config.model_copy(update={"sites": chosen_first}), build, staged), observer)
    home = build.home
    partitions = {
        "dagster/asset_partition_range_start": chosen_first[0].name,
        "dagster/asset_partition_range_end": chosen_first[len(names) - 1].name,
    }
    # dagster-dbt prints dbt's log, which is in the home as well.
    with _history_errors(home), open_instance(home) as instance, contextlib.redirect_stdout(io.StringIO()):
        fail_dead_runs(home, instance)

        def execute(job: str, tags: Mapping[str, str]) -> None:
            run_id = str(uuid.uuid4())
            mark_alive(home, run_id)
            try:
                resolved = definitions.resolve_job_def(job)
                resolved.execute_in_process(_QUIET, instance, run_id=run_id, tags={**_TAGS, **tags})
            except dg.DagsterExecutionInterruptedError:
                raise KeyboardInterrupt from None

        with contextlib.suppress(dg.Failure):
            execute(COLLECT_JOB, partitions)
        with home.writer_lock():
            _build(build, lambda: execute(BUILD_JOB, {}), observer)


def _build(build: Build, execute: Callable[[], None], observer: Observer) -> None:
    """An audit that is set aside fails its site, and the audits that landed beside it are built all the same."""
    while True:
        before = set(build.home.landing.set_aside_ids())
        try:
            return execute()
        except ContractError as error:
            if not (rejected := build.home.landing.set_aside_ids().keys() - before):
                raise
            for site_id in sorted(set(map(site_of, rejected))):
                observer.site_failed(site_id, error)


@contextlib.contextmanager
def _history_errors(home: Home) -> Iterator[None]:
    """On a full disk, Dagster's own database is often the first to fail."""
    with storage_errors(home.path):
        try:
            yield
        except sqlalchemy.exc.OperationalError as error:
            raise OSError(f"Dagster cannot record the run: {error.orig}") from error
