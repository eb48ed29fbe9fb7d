"""Collecting is one job, run per site. Building is another, run once for whatever has landed."""

from datetime import UTC, datetime, timedelta

import dagster as dg
from dagster._core.definitions.unresolved_asset_job_definition import UnresolvedAssetJobDefinition

from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.prune import prune
from sitemap_orchestration import cluster
from sitemap_orchestration.names import BUILD_JOB, COLLECT_JOB, LANDED_AUDIT, PREFIX, PRUNE_JOB
from sitemap_orchestration.resources import OBSERVER, WRITER

_LANDED = dg.AssetSelection.assets(dg.AssetKey(LANDED_AUDIT))

# In one process the writer's lock is held from the first step to the last.
build_job = dg.define_asset_job(
    BUILD_JOB,
    selection=dg.AssetSelection.key_prefixes(PREFIX) - _LANDED,
    description="Judge every audit that has landed, publish the warehouse, write the reports and send alerts.",
    tags={"dagster/priority": "1"},
    executor_def=dg.in_process_executor,
)


def collect_job(home: Home) -> UnresolvedAssetJobDefinition:
    """Return the job that collects, on workers if there is a broker."""
    executor = dg.in_process_executor
    if cluster.has_broker():
        cluster.require_extra()
        from sitemap_orchestration.cluster.executor import on_workers

        executor = on_workers(home)
    description = "Audit a site and land the facts. It takes no database lock."
    return dg.define_asset_job(COLLECT_JOB, selection=_LANDED, description=description, executor_def=executor)


def prune_job(retention: timedelta) -> dg.JobDefinition:
    """Return the job that deletes audits older than `retention`."""

    @dg.op(name=f"{PREFIX}_delete_old_audits", required_resource_keys={WRITER, OBSERVER})
    def delete_old_audits(context: dg.OpExecutionContext) -> None:
        pruned = prune(getattr(context.resources, WRITER), datetime.now(UTC) - retention)
        context.log.info(f"Deleted {pruned.audit_count:,} audits and {pruned.freed_bytes:,} bytes.")

    @dg.job(
        name=PRUNE_JOB, description="Delete old audits and keep their history.", executor_def=dg.in_process_executor
    )
    def job() -> None:
        delete_old_audits()

    return job
