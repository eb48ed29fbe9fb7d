"""What the assets share: the settings, dbt, the writer's lock and the observer of progress."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import dagster as dg
from dagster_dbt import DbtCliResource

from sitemap_ingest.settings.load import load_config
from sitemap_ingest.settings.sites import Config
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.writer import as_writer
from sitemap_orchestration.liveness import mark_alive
from sitemap_orchestration.names import BUILD_JOB, COLLECT_JOB, PREFIX, PRUNE_JOB
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.programs import program
from sitemap_orchestration.staging import DBT_PROGRAM, StagedProject, stage


@dataclass(frozen=True)
class Pipeline:
    """Everything that the definitions are made from."""

    config: Config
    build: Build
    sets_executor: bool = False  # true in our own code location, where we choose the executor of every job
    file: Path | None = None  # where `config` came from, for the sensors, which outlive an edit
    first: Sequence[str] = ()  # A run takes a range of partitions, so the sites of a command are put side by side.

    def current_config(self) -> Config:
        """Return the settings as the file has them now."""
        return load_config(self.file) if self.file else self.config

    @property
    def home(self) -> Home:
        """Where everything is stored."""
        return self.build.home

    @cached_property
    def staged(self) -> StagedProject:
        """The home's copy of the dbt project. If the project has changed, dbt first has to parse it."""
        return stage(self.home, self.build.project)

    @cached_property
    def sites(self) -> dg.StaticPartitionsDefinition:
        """The partitions of what is collected: one for each site, a broken one included."""
        return dg.StaticPartitionsDefinition(
            [*dict.fromkeys([*self.first, *(site.name for site in self.config.listed)])]
        )


def collecting_resources(pipeline: Pipeline, observer: Observer) -> dict[str, object]:
    """Return the resource that every asset uses. Its key is also the name of the assets' parameter."""
    own_jobs = (COLLECT_JOB, BUILD_JOB, PRUNE_JOB)

    @dg.resource(description="Passes progress to the command line, and marks the run as alive.")
    def observing(context: dg.InitResourceContext) -> Observer:
        # A team's executor may give each step a process of its own, which ends before the run does.
        if context.run and (pipeline.sets_executor or context.run.job_name in own_jobs):
            mark_alive(pipeline.home, context.run.run_id)
        return observer

    return {f"{PREFIX}_observer": observing}


def building_resources(pipeline: Pipeline) -> dict[str, object]:
    """Return the further resources of a build."""

    @dg.resource(description="The lock on building and publishing. One process holds it, and the others wait.")
    def writer() -> Iterator[Build]:
        with as_writer(pipeline.home):
            yield pipeline.build

    folder = str(pipeline.staged.folder)
    dbt = DbtCliResource(project_dir=folder, profiles_dir=folder, dbt_executable=program(DBT_PROGRAM))
    return {f"{PREFIX}_writer": writer, f"{PREFIX}_dbt": dbt}
