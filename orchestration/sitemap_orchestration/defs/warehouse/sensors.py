"""Build whatever has landed."""

import hashlib
import json
import time
from collections.abc import Sequence

import dagster as dg

from sitemap_ingest.judge.project import Project
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.destinations import owed_exports
from sitemap_ingest.warehouse.handover import has_handover
from sitemap_orchestration.defs.warehouse.jobs import assets_to_build, build_job
from sitemap_orchestration.liveness import fail_dead_runs, repeat_missed_failures
from sitemap_orchestration.names import BUILD_JOB, FAILED_EXPORT_TAG, PREFIX, SITES_TAG, some_of
from sitemap_orchestration.resources import Pipeline
from sitemap_orchestration.runs import UNFINISHED, is_build

# A failed build of the same data is retried only after this long, so that it does not run in a loop.
SECONDS_BEFORE_RETRY = 15 * 60
# A build takes the writer's lock within this time of starting. An older one without the lock has died.
_SECONDS_TO_START = 120
# Files that someone copies into a bucket are noticed within this time.
_SECONDS_BETWEEN_LISTINGS = 15 * 60


def build_sensor(pipeline: Pipeline, assets: Sequence[dg.AssetsDefinition]) -> dg.SensorDefinition:
    """Return the sensor that launches one build for the unpublished data of all sources."""
    idle: tuple[object, float] = None, 0.0  # what the last tick without work saw, and when

    @dg.sensor(
        name=f"{PREFIX}_build_landed",
        description="Launches one build for all that has landed and is not yet published.",
        job=build_job,
        minimum_interval_seconds=15,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        nonlocal idle
        # A run reads the rules as they are now, which may not be as they were when these definitions were loaded.
        build = Build(pipeline.home, Project(pipeline.config.rules_dir))
        fail_dead_runs(build.home, context.instance)
        repeat_missed_failures(context.instance)
        # Everything lands under a lock. So one request tells whether a bucket is worth listing site by site.
        activity, now = build.home.backend.activity(), time.monotonic()
        if activity and idle[0] == (activity, build.project.logic) and now - idle[1] < _SECONDS_BETWEEN_LISTINGS:
            return dg.SkipReason("Nothing has happened in the bucket.")
        waiting = {source.name: by_site for source, by_site in build.waiting().items()}
        last_builds = context.instance.get_runs(dg.RunsFilter(job_name=BUILD_JOB), limit=1)
        has_failed = any(run.is_failure and FAILED_EXPORT_TAG not in run.tags for run in last_builds)
        is_behind, owed = waiting or build.is_outdated() or has_failed, owed_exports(build.home, pipeline.config)
        if not (is_behind or owed):
            idle = (activity, build.project.logic), now
            return dg.SkipReason("All that has landed is published.")
        if _is_building(context.instance, build):
            return dg.SkipReason("A build is under way.")
        work = hashlib.sha256(repr((waiting, build.project.logic)).encode()).hexdigest()
        last_work, asked_at = json.loads(context.cursor or '["", 0]')
        is_next_pass = not has_failed and (build.state.batch.has_more or has_handover(build.home))
        if work == last_work and not is_next_pass and time.time() - asked_at < SECONDS_BEFORE_RETRY:
            return dg.SkipReason("The last build of this data failed. It will be tried again.")
        context.update_cursor(json.dumps([work, time.time()]))
        if not is_behind:
            return dg.RunRequest(asset_selection=[dg.AssetKey([PREFIX, kind]) for kind in sorted(owed)])
        sites = sorted({site_id for by_site in waiting.values() for site_id in by_site})
        # Changed rules can have other asset keys than these definitions know, and a run may start on an empty disk.
        is_known = not build.home.backend.is_remote and build.is_prepared()
        is_known &= build.project.fingerprint == pipeline.build.project.fingerprint
        return dg.RunRequest(
            asset_selection=assets_to_build(build, assets) if is_known else None, tags={SITES_TAG: some_of(sites)}
        )

    return sensor


def _is_building(instance: dg.DagsterInstance, build: Build) -> bool:
    for record in instance.get_run_records(dg.RunsFilter(statuses=UNFINISHED)):
        is_recent = time.time() - record.update_timestamp.timestamp() < _SECONDS_TO_START
        if is_build(record.dagster_run) and (is_recent or record.dagster_run.status == dg.DagsterRunStatus.QUEUED):
            return True
    return build.home.backend.is_locked(build.home.writer_lock)
