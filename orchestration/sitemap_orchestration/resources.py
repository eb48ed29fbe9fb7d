"""What the assets share: the settings, the writer's lock, and someone to tell of progress."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import dagster as dg

from sitemap_ingest.settings.sites import Config
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.warehouse.build import Build
from sitemap_orchestration.dbt_project import StagedProject
from sitemap_orchestration.liveness import mark_alive
from sitemap_orchestration.names import BUILD_JOB, COLLECT_JOB, PRUNE_JOB
from sitemap_orchestration.observer import Observer

WRITER = "sitemap_audit_writer"
OBSERVER = "sitemap_audit_observer"


@dataclass(frozen=True)
class Pipeline:
    """Everything that the definitions are made from."""

    config: Config
    build: Build
    staged: StagedProject


def resources(pipeline: Pipeline, observer: Observer) -> dict[str, object]:
    """Return the resources by their keys."""
    home = pipeline.build.home

    @dg.resource(description="Hears of progress, which the command line shows, and marks the run as alive.")
    def observing(context: dg.InitResourceContext) -> Observer:
        # Any other job may give each step a process of its own, which ends before the run does.
        if context.run and context.run.job_name in (COLLECT_JOB, BUILD_JOB, PRUNE_JOB):
            mark_alive(home, context.run.run_id)
        return observer

    @dg.resource(description="The right to build and publish. One process has it at a time, and the others wait.")
    def writer() -> Iterator[Build]:
        with storage_errors(home.path):
            lock = home.writer_lock().acquire()
        with lock:
            yield pipeline.build

    return {WRITER: writer, OBSERVER: observing}
