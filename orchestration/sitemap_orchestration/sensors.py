"""Build whatever has landed, and say when a run fails."""

import hashlib
import json
import time

import dagster as dg
from filelock import Timeout

from sitemap_ingest.judge.project import Project
from sitemap_ingest.outbound.notify import notify_failure
from sitemap_ingest.storage.shelf import site_of
from sitemap_ingest.warehouse.build import Build
from sitemap_orchestration.jobs import build_job, collect_job
from sitemap_orchestration.liveness import fail_dead_runs
from sitemap_orchestration.names import BUILD_JOB, COMMAND_TAG, FAILED_SITES_TAG, PREFIX
from sitemap_orchestration.resources import Pipeline

# The same work is asked for again only after this long, so that a build which keeps failing does not run without pause.
SECONDS_BEFORE_RETRY = 15 * 60
# A run that has started takes the writer's lock within this time. One that is older and lacks it has died.
_SECONDS_TO_START = 120


def build_sensor(pipeline: Pipeline) -> dg.SensorDefinition:
    """Return the sensor that launches one build for all audits that wait."""

    @dg.sensor(
        name=f"{PREFIX}_build_landed",
        description="Launches one build for all audits that have landed and are not yet published.",
        job=build_job,
        minimum_interval_seconds=15,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        # A run reads the rules as they are now, which may not be as they were when these definitions were loaded.
        build = Build(pipeline.build.home, Project(pipeline.config.rules_dir))
        fail_dead_runs(build.home, context.instance)
        waiting = build.waiting()
        last_builds = context.instance.get_runs(dg.RunsFilter(job_name=BUILD_JOB), limit=1)
        if not (waiting or build.is_outdated() or any(run.is_failure for run in last_builds)):
            return dg.SkipReason("Every audit is published.")
        if _is_building(context.instance, build):
            return dg.SkipReason("A build is under way.")
        work = hashlib.sha256(repr((waiting, build.project.fingerprint)).encode()).hexdigest()
        last_work, asked_at = json.loads(context.cursor or '["", 0]')
        if work == last_work and time.time() - asked_at < SECONDS_BEFORE_RETRY:
            return dg.SkipReason("The last build of these audits failed. It will be tried again.")
        context.update_cursor(json.dumps([work, time.time()]))
        return dg.RunRequest()

    return sensor


def failure_sensor(pipeline: Pipeline) -> dg.SensorDefinition:
    """Return the sensor that alerts the sites which a failed run concerns."""

    @dg.run_failure_sensor(
        name=f"{PREFIX}_alert_on_failure",
        description="Tells a site's webhooks that its audit could not be collected or built.",
        monitored_jobs=[collect_job(pipeline.build.home), build_job],
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def sensor(context: dg.RunFailureSensorContext) -> None:
        run = context.dagster_run
        if run.tags.get("dagster/will_retry") == "true" or COMMAND_TAG in run.tags:
            return
        if run.job_name == BUILD_JOB:
            names = _sites_of_build(
                pipeline.build, context.instance.get_run_stats(run.run_id).start_time or time.time()
            )
        else:
            # A run that was killed could not say which of its sites failed.
            names = set((run.tags.get(FAILED_SITES_TAG) or run.tags.get("dagster/partition", "")).split())
        sites = [site for site in pipeline.config.sites if site.name in names]
        reason = f"See the Dagster run {run.run_id} of {run.job_name}."
        for message in notify_failure(pipeline.build.home, sites, reason):
            context.log.warning(message)

    return sensor


def _sites_of_build(build: Build, started_at: float) -> set[str]:
    """A build that set audits aside has failed only those, since the next one takes the others."""
    rejected = [audit_id for audit_id, when in build.home.landing.set_aside_ids().items() if when >= started_at]
    return set(map(site_of, rejected or build.waiting() or build.batch))


def _is_building(instance: dg.DagsterInstance, build: Build) -> bool:
    status = dg.DagsterRunStatus
    unfinished = [status.QUEUED, status.NOT_STARTED, status.STARTING, status.STARTED]
    for record in instance.get_run_records(dg.RunsFilter(job_name=BUILD_JOB, statuses=unfinished)):
        is_recent = time.time() - record.update_timestamp.timestamp() < _SECONDS_TO_START
        if is_recent or record.dagster_run.status == status.QUEUED:
            return True
    try:
        with build.home.writer_lock().acquire(timeout=0):
            return False
    except Timeout:
        return True
