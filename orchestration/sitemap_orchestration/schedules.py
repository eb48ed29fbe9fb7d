"""When each site is collected, and when old audits are deleted."""

import hashlib
import re

import dagster as dg

from sitemap_ingest.settings.sites import Site
from sitemap_orchestration.names import COLLECT_JOB, PREFIX, PRUNE_JOB

_UNDER_WAY = [dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.STARTED]


def site_schedule(site: Site) -> dg.ScheduleDefinition:
    """Return the schedule that collects one site."""

    @dg.schedule(
        name=f"{PREFIX}_collect_{_identifier(site.name)}",
        description=f"Collect {site.url}.",
        job_name=COLLECT_JOB,
        cron_schedule=site.schedule,
        execution_timezone=site.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def schedule(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        # A second run would only wait for the first, and take a place in the queue from another site.
        unfinished = dg.RunsFilter(job_name=COLLECT_JOB, tags={"dagster/partition": site.name}, statuses=_UNDER_WAY)
        if context.instance.get_runs_count(unfinished):
            return dg.SkipReason("The site is still being collected.")
        return dg.RunRequest(partition_key=site.name)

    return schedule


prune_schedule = dg.ScheduleDefinition(
    name=f"{PREFIX}_prune_daily",
    job_name=PRUNE_JOB,
    cron_schedule="30 1 * * *",
    execution_timezone="UTC",
    default_status=dg.DefaultScheduleStatus.RUNNING,
)


def _identifier(name: str) -> str:
    """Dagster's names take no dots or hyphens. The hash keeps `a.b` and `a-b` apart."""
    plain = re.sub(r"\W", "_", name, flags=re.ASCII)
    return name if plain == name else f"{plain}_{hashlib.sha256(name.encode()).hexdigest()[:4]}"
