"""Run the pipeline from a command, with progress in place of Dagster's logs."""

from __future__ import annotations

import gc
import logging
import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sitemap_cli.options.home import DEFAULT_CONFIG
from sitemap_cli.output.terminal import Activity, counted, say
from sitemap_ingest.errors import SettingsError, SitemapError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.outbound.notify import notify_failure, notify_mistakes
from sitemap_ingest.settings.load import load_config
from sitemap_ingest.settings.sites import Config
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse import writer
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.destinations import POSTGRES, ExportError, destinations, export, owed_exports
from sitemap_ingest.warehouse.displaced import telling_displaced
from sitemap_ingest.warehouse.state import read_publication
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.staging import stage_in_background

if TYPE_CHECKING:
    from sitemap_orchestration.materialize import Jobs


class _Shown(Observer):
    def __init__(self, activity: Activity) -> None:
        self.is_debug = bool(os.environ.get("SITEMAP_AUDIT_DEBUG"))
        self.errors: dict[str, Exception] = {}
        self.has_failed_export = False
        self.deliver: Callable[[], None] = lambda: None
        self._activity = activity

    def progress(self, text: str) -> None:
        self._activity.show(text)

    def warn(self, message: str) -> None:
        say(f"Warning: {message}")

    def others_are_slow(self) -> None:
        try:
            self.deliver()
        except Exception as error:  # The last build tries again, and its failure is that of the command.
            self.warn(f"The audits that have landed so far could not be built. {_cause(error)}")

    def site_failed(self, name: str, error: Exception) -> None:
        self.errors[name] = error
        say(f"Error: {name} could not be audited. {_cause(error)}")

    def export_failed(self, error: Exception) -> None:
        self.has_failed_export = True
        say(f"Error: {error}")


class Outcome(NamedTuple):
    """What became of a run's sites."""

    landed: Sequence[str]
    passed_over: Sequence[str] = ()  # they keep their last audit
    in_doubt: Sequence[str] = ()  # those among them that could not be seen, or have changed since
    has_failed_export: bool = False


def run_pipeline(
    config: Config,
    home: Home,
    names: Sequence[str],
    *,
    is_recheck: bool = False,
    first_pages: Mapping[str, Sequence[str]] | None = None,
) -> Outcome:
    """Audit these sites, if any, and publish all that has landed.

    `first_pages` has, by a site's name, the listed pages that its audit must fetch.
    """
    broken = [site for site in config.broken if site.name in names]
    name_broken_sites(config, "Error" if broken else "Warning")
    for message in notify_mistakes(home, broken):
        say(f"Warning: {message}")
    names = [name for name in names if name not in {site.name for site in broken}]
    if names:
        verb = "Rechecking" if is_recheck else "Auditing"
        say(f"{verb} {names[0] if len(names) == 1 else counted(len(names), 'site')}.")
    elif broken:
        return Outcome([])
    for message in unknown_codes(config):
        say(f"Warning: {message}")
    with Activity() as activity:
        observer, told = _Shown(activity), set[str]()

        def tell_failures() -> None:
            for site in (site for site in config.sites if site.name in observer.errors.keys() - told):
                told.add(site.name)
                for message in notify_failure(home, [site], _cause(observer.errors[site.name])):
                    observer.warn(message)

        def deliver() -> None:
            tell_failures()
            observer.has_failed_export = False
            with as_writer(home), telling_displaced(home, say):
                jobs.build(sends=True)

        try:
            # A bucket that is out of reach fails the run once, and not once for each site.
            home.backend.activity()
            with _jobs(config, home, observer, names) as jobs:
                if names:
                    observer.deliver = deliver
                    jobs.collect(names[0], names[-1], is_recheck=is_recheck, first_pages=first_pages or {})
                deliver()
        except Exception as error:
            observer.errors = dict.fromkeys(names, error) | observer.errors
            raise
        finally:
            tell_failures()
    landed = [name for name in names if name not in observer.errors]
    return Outcome(landed, has_failed_export=observer.has_failed_export)


def build_quietly(config: Config, home: Home, start: Callable[[Build], None] = lambda build: None) -> bool:
    """Publish all that has landed, and send nothing. Return False if some was set aside, or not exported."""
    name_broken_sites(config)
    with Activity() as activity:
        observer = _Shown(activity)
        with _jobs(config, home, observer) as jobs, as_writer(home):
            jobs.build(sends=False, start=lambda: start(jobs.pipeline.build))
    return not (observer.errors or observer.has_failed_export)


def catch_up_exports(config: Config, home: Home) -> bool:
    """Write the exports that are owed, without starting Dagster. Return whether all of them worked."""
    failures = []
    for kind in sorted(owed_exports(home, config)):
        try:
            with as_writer(home):
                export(home, kind, destinations(config)[kind])
        except ExportError as error:
            failures.append(kind)
            say(f"Error: {error}")
    return not failures


def name_broken_sites(config: Config, label: str = "Warning") -> None:
    """Print the mistakes of the sites that cannot be audited."""
    for complaint in config.complaints():
        say(f"{label}: {complaint}")


def unknown_codes(config: Config) -> list[str]:
    """Return a warning for each unknown code under `ignore` and `severity`, since a misspelt one does nothing."""
    project = Project(config.rules_dir)
    named = {code for site in config.sites for code in (*(each.code for each in site.ignore), *site.severity) if code}
    return [
        f"The settings name the code {code}, which no rule raises. The nearest is {nearest}."
        for code in sorted(named)
        if (nearest := project.nearest_code(code)) != code.upper()
    ]


def with_folders_of(home: Home, config: Config) -> Config:
    """Add the home's last `rules_dir` and `export_parquet` to the settings of `run URL`. Its other sites need them."""
    rules_dir, export_to = (last := read_publication(home)).last_folders
    if POSTGRES in last.ever_exported:
        say("Warning: Without the list of sites, Postgres is not updated. The next run that has the list catches up.")
    return config.model_copy(update={"rules_dir": rules_dir, "export_parquet": export_to})


def settings_for_stored(home: Home, config: Path | None, *, deletes: bool = False) -> Config:
    """Return the settings of a command that audits no site.

    What the home remembers is not enough for Postgres, whose address is secret, or in a bucket, which has another
    machine's paths.
    """
    last = read_publication(home)
    has_postgres = POSTGRES in last.ever_exported
    if config or (DEFAULT_CONFIG.exists() and (has_postgres or home.backend.is_remote or not last.folders)):
        return load_config(config or DEFAULT_CONFIG, needs_sites=False)
    if deletes and has_postgres:
        raise SettingsError(
            "Nothing was deleted. This home has been exported to Postgres, and only the settings have that address. "
            "Pass your sites.yml with --config."
        )
    return with_folders_of(home, Config.model_construct(sites=()))


def as_writer(home: Home) -> AbstractContextManager[None]:
    """Hold the writer's lock, and say so if that means waiting."""
    return writer.as_writer(home, lambda: say("Waiting for another build to finish."))


@contextmanager
def _jobs(config: Config, home: Home, observer: Observer, first: Sequence[str] = ()) -> Iterator[Jobs]:
    observer.progress("Starting Dagster")
    build = Build(home, Project(config.rules_dir))
    stage_in_background(home, build.project)
    _import_dagster()
    from sitemap_orchestration.materialize import open_jobs
    from sitemap_orchestration.resources import Pipeline

    with _quiet(observer), open_jobs(Pipeline(config, build, first=first), observer) as jobs:
        yield jobs


@contextmanager
def _quiet(observer: Observer) -> Iterator[None]:
    """Keep the libraries' logs and warnings off the terminal, unless SITEMAP_AUDIT_DEBUG is set."""
    with warnings.catch_warnings():
        if not observer.is_debug:
            warnings.simplefilter("ignore")
            logging.disable(logging.CRITICAL)
        try:
            yield
        finally:
            logging.disable(logging.NOTSET)


def _import_dagster() -> None:
    """Import with garbage collection off. Scanning Dagster's and dbt's many classes would take seconds."""
    gc.disable()
    try:
        import_module("sitemap_orchestration.materialize")
    finally:
        gc.freeze()
        gc.enable()


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, SitemapError) else f"{type(error).__name__}: {error}"
