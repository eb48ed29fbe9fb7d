"""What the assets share: the settings, the writer's lock, dbt, and someone to tell of progress."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any

import dagster as dg
from dagster_dbt import DbtCliResource
from packaging.version import Version

from sitemap_ingest.settings.sites import Config
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.files import storage_errors
from sitemap_orchestration.dbt_project import StagedProject
from sitemap_orchestration.liveness import mark_alive
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.programs import program

WRITER = "sitemap_audit_writer"
DBT = "sitemap_audit_dbt"
OBSERVER = "sitemap_audit_observer"


@dataclass(frozen=True)
class Pipeline:
    """Everything that the definitions are made from."""

    config: Config
    build: Build
    staged: StagedProject


class _LocalDbt(DbtCliResource):
    """dbt, without two steps that cost seconds on every build."""

    @cached_property
    def _cli_version(self) -> Version:
        # `dbt --version` would also ask the package index for a newer release.
        return Version(version("dbt-core"))

    def _initialize_dbt_core_adapter(self, args: Sequence[str]) -> Any:
        # It serves only to fetch metadata, which the assets read from DuckDB themselves.
        return None


def resources(pipeline: Pipeline, observer: Observer) -> dict[str, object]:
    """Return the resources by their keys."""
    home = pipeline.build.home

    @dg.resource(description="Hears of progress, which the command line shows, and marks the run as alive.")
    def observing(context: dg.InitResourceContext) -> Observer:
        if context.run:
            mark_alive(home, context.run.run_id)
        return observer

    @dg.resource(description="The right to build and publish. One process has it at a time, and the others wait.")
    def writer() -> Iterator[Build]:
        with storage_errors(home.path):
            lock = home.writer_lock().acquire()
        with lock:
            yield pipeline.build

    folder = pipeline.staged.folder
    return {
        WRITER: writer,
        DBT: _LocalDbt(project_dir=folder, profiles_dir=folder, dbt_executable=program("dbt")),
        OBSERVER: observing,
    }
