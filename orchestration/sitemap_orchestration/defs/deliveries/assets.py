"""What follows a publish: the reports, the alerts and the submissions."""

from collections.abc import Iterator

import dagster as dg

from sitemap_ingest.outbound.notify import notify
from sitemap_ingest.report.writing import write_reports
from sitemap_ingest.sources.registry import LEDGER_SOURCE
from sitemap_ingest.warehouse.build import Build
from sitemap_orchestration.defs.landing import warning_check
from sitemap_orchestration.defs.warehouse.assets import warehouse_metadata
from sitemap_orchestration.names import DELIVERED_CHECK, NOTIFICATIONS, PREFIX, REPORTS, WAREHOUSE, model_key
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline


@dg.asset(
    key=dg.AssetKey(REPORTS),
    deps=[dg.AssetKey(WAREHOUSE)],
    description="An HTML report for each site, and an index page that ranks them.",
    group_name=f"{PREFIX}/publish",
    kinds={"html"},
    output_required=False,
)
def reports(
    context: dg.AssetExecutionContext,
    sitemap_audit_writer: dg.ResourceParam[Build],
    sitemap_audit_observer: dg.ResourceParam[Observer],
) -> Iterator[dg.MaterializeResult[None]]:
    """Write the reports that are out of date."""
    home = sitemap_audit_writer.home
    if is_published(context, sitemap_audit_writer):
        sitemap_audit_observer.progress("Writing the reports")
        written = write_reports(home)
        yield dg.MaterializeResult(
            metadata={"path": dg.MetadataValue.path(home.address(home.reports)), "files_written": len(written)}
        )


def notifications(pipeline: Pipeline) -> dg.AssetsDefinition:
    """Return the asset that sends what the ledger does not record as sent, and then publishes the ledger."""
    key = dg.AssetKey(NOTIFICATIONS)
    accepted = "Every receiver and search engine accepted what it was sent."

    spec = dg.AssetSpec(
        key,
        deps=[dg.AssetKey(WAREHOUSE)],
        description="Alerts on what changed, and submissions to search engines. What fails is tried again next time.",
        group_name=f"{PREFIX}/publish",
        kinds={"slack"},
        skippable=True,
    )
    check = dg.AssetCheckSpec(DELIVERED_CHECK, asset=key, description=accepted)

    # Only an asset that can be subset may leave its check without a result.
    @dg.multi_asset(name=key.to_python_identifier(), specs=[spec], check_specs=[check], can_subset=True)
    def asset(
        context: dg.AssetExecutionContext,
        sitemap_audit_writer: dg.ResourceParam[Build],
        sitemap_audit_observer: dg.ResourceParam[Observer],
    ) -> Iterator[dg.MaterializeResult[None]]:
        if context.selected_asset_keys and is_published(context, sitemap_audit_writer):
            sitemap_audit_observer.progress("Sending alerts and submissions")
            sent = notify(pipeline.home, pipeline.config)
            if sitemap_audit_writer.publish_ledger(pipeline.config.export_parquet):
                for table in LEDGER_SOURCE.tables:
                    context.log_event(dg.AssetMaterialization(model_key(table.name)))
                context.log_event(dg.AssetMaterialization(WAREHOUSE, metadata=warehouse_metadata(pipeline.home)))
            counts = {"alerts": sent.alert_count, "submissions": sent.submission_count, "failures": len(sent.failures)}
            delivered = warning_check(context, sitemap_audit_observer, DELIVERED_CHECK, sent.failures)
            yield dg.MaterializeResult(
                asset_key=key, metadata=counts, check_results=[delivered] if context.selected_asset_check_keys else []
            )

    return asset


def is_published(context: dg.AssetExecutionContext, build: Build) -> bool:
    """Whether the published warehouse was built by the current models. If not, log why the asset is skipped."""
    if not (is_current := build.home.has_warehouse() and not build.is_outdated()):
        context.log.info("The warehouse is not built yet. This asset follows the next build.")
    return is_current
