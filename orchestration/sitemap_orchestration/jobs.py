"""Collecting is one job, run per site. Building is another, run once for whatever has landed."""

from datetime import UTC, datetime, timedelta

import dagster as dg

from sitemap_ingest.warehouse.prune import prune
from sitemap_orchestration.names import BUILD_JOB, COLLECT_JOB, LANDED_AUDIT, PREFIX, PRUNE_JOB
from sitemap_orchestration.resources import WRITER

_LANDED = dg.AssetSelection.assets(dg.AssetKey(LANDED_AUDIT))

collect_job = dg.define_asset_job(
    COLLECT_JOB,
    selection=_LANDED,
    description="Audit a site and land the facts. It takes no database lock.",
    executor_def=dg.in_process_executor,
)

# In one process the writer's lock is held from the first step to the last.
build_job = dg.define_asset_job(
    BUILD_JOB,
    selection=dg.AssetSelection.key_prefixes(PREFIX) - _LANDED,
    description="Judge every audit that has landed, publish the warehouse, write the reports and send alerts.",
    executor_def=dg.in_process_executor,
)


def prune_job(retention: timedelta) -> dg.JobDefinition:
    """Return the job that deletes audits older than `retention`."""

    @dg.op(name=f"{PREFIX}_delete_old_audits", required_resource_keys={WRITER})
    def delete_old_audits(context: dg.OpExecutionContext) -> None:
        pruned = prune(getattr(context.resources, WRITER), datetime.now(UTC) - retention)
        context.log.info(f"Deleted {pruned.audit_count:,} audits and {pruned.freed_bytes:,} bytes.")

    @dg.job(
        name=PRUNE_JOB, description="Delete old audits and keep their history.", executor_def=dg.in_process_executor
    )
    def job() -> None:
        delete_old_audits()

    return job
