"""Run the pipeline from a command, with progress and without Dagster's logs."""

from __future__ import annotations

import gc
import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from filelock import Timeout

from sitemap_cli.output.terminal import Activity, counted, say
from sitemap_ingest.errors import SitemapError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.outbound.notify import notify_failure
from sitemap_ingest.settings.sites import Config
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.build import Build
from sitemap_orchestration.dbt_project import StagedProject, stage
from sitemap_orchestration.observer import Observer


class _Shown(Observer):
    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self.errors: dict[str, Exception] = {}

    def progress(self, text: str) -> None:
        self._activity.show(text)

    def warn(self, message: str) -> None:
        say(f"Warning: {message}")

    def site_failed(self, name: str, error: Exception) -> None:
        self.errors[name] = error
        say(f"Error: {name} could not be audited. {_cause(error)}")


def run_pipeline(config: Config, home: Home, names: Sequence[str]) -> list[str]:
    """Audit these sites, publish, and return the names of those whose audit landed."""
    say(f"Auditing {names[0] if len(names) == 1 else counted(len(names), 'site')}.")
    with Activity() as activity:
        observer = _Shown(activity)
        try:
            activity.show("Starting Dagster")
            build = Build(home, Project(config.rules_dir))
            # dbt loads in a process of its own, while this one imports Dagster.
            with ThreadPoolExecutor(1) as pool:
                staging = pool.submit(_warm_dbt, build)
                materialize = _import_materialize()
            warnings.simplefilter("ignore")
            logging.disable(logging.CRITICAL)
            materialize(config, build, staging.result(), names, observer)
        except Exception as error:
            observer.errors = dict.fromkeys(names, error) | observer.errors
            raise
        finally:
            for site in (site for site in config.sites if site.name in observer.errors):
                for message in notify_failure(home, [site], _cause(observer.errors[site.name])):
                    observer.warn(message)
    return [name for name in names if name not in observer.errors]


def with_folders_of(home: Home, config: Config) -> Config:
    """Give settings that come from no file the home's `rules_dir` and `export_parquet`, which its other sites need."""
    rules_dir, export_to = Build(home, Project()).last_folders() or (None, None)
    return config.model_copy(update={"rules_dir": rules_dir, "export_parquet": export_to})


@contextmanager
def as_writer(home: Home) -> Iterator[None]:
    """Hold the writer's lock, and say so if that means waiting."""
    with storage_errors(home.path):
        lock = home.writer_lock()
        try:
            held = lock.acquire(timeout=0)
        except Timeout:
            say("Waiting for another build to finish.")
            held = lock.acquire()
    with held:
        yield


def _warm_dbt(build: Build) -> StagedProject:
    staged = stage(build.home, build.project)
    staged.warm_up()
    return staged


def _import_materialize() -> Callable[..., None]:
    """Searching Dagster's and dbt's classes for garbage, again and again, would take seconds."""
    gc.disable()
    try:
        from sitemap_orchestration.materialize import materialize
    finally:
        gc.freeze()
        gc.enable()
    return materialize


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, SitemapError) else f"{type(error).__name__}: {error}"
