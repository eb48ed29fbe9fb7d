"""Find out what a Dagster run does. It may come from one of our jobs, or from the asset page."""

import dagster as dg

from sitemap_ingest.settings.sites import Config
from sitemap_orchestration.names import BUILD_JOB, COLLECT_JOB, LANDED_AUDIT, PREFIX, RANGE_END_TAG, RANGE_START_TAG

UNFINISHED = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.NOT_STARTED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
]


def collected_sites(run: dg.DagsterRun, config: Config) -> list[str]:
    """Return the sites that a run audits."""
    if run.job_name != COLLECT_JOB and dg.AssetKey(LANDED_AUDIT) not in (run.asset_selection or ()):
        return []
    names = [site.name for site in config.listed]
    first, last = (run.tags.get("dagster/partition") or run.tags.get(tag) for tag in (RANGE_START_TAG, RANGE_END_TAG))
    return names[names.index(first) : names.index(last) + 1] if first in names and last in names else []


def sites_being_collected(instance: dg.DagsterInstance, config: Config) -> set[str]:
    """Return the sites of unfinished runs. A second run would only wait, and take another site's place in the queue."""
    unfinished = instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    return {name for run in unfinished for name in collected_sites(run, config)}


def is_build(run: dg.DagsterRun) -> bool:
    """Whether a run materializes any asset downstream of the landed data."""
    keys = [key.path for key in run.asset_selection or ()]
    return run.job_name == BUILD_JOB or any(key[0] == PREFIX and not key[-1].startswith("landed_") for key in keys)
