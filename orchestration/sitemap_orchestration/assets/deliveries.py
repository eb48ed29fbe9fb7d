"""What follows a publish: the reports, the alerts and the submissions."""

import dagster as dg

from sitemap_ingest.outbound.notify import notify
from sitemap_ingest.report.writing import write_reports
from sitemap_ingest.warehouse.build import Build
from sitemap_orchestration.names import NOTIFICATIONS, PREFIX, REPORTS, WAREHOUSE
from sitemap_orchestration.resources import OBSERVER, WRITER, Pipeline


@dg.asset(
    key=dg.AssetKey(REPORTS),
    deps=[dg.AssetKey(WAREHOUSE)],
    description="An HTML report for each site, and an index page that ranks them.",
    group_name=f"{PREFIX}/publish",
    kinds={"html"},
    required_resource_keys={WRITER, OBSERVER},
)
def reports(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
    """Write the reports that are out of date."""
    home = getattr(context.resources, WRITER).home
    getattr(context.resources, OBSERVER).progress("Writing the reports")
    written = write_reports(home)
    return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(home.reports), "files_written": len(written)})


def notifications(pipeline: Pipeline) -> dg.AssetsDefinition:
    """Return the asset that sends whatever the ledger shows to be still owed."""

    @dg.asset(
        key=dg.AssetKey(NOTIFICATIONS),
        deps=[dg.AssetKey(WAREHOUSE)],
        description="Alerts on what changed, and submissions to search engines. What fails is tried again next time.",
        group_name=f"{PREFIX}/publish",
        kinds={"slack"},
        required_resource_keys={WRITER, OBSERVER},
    )
    def asset(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        build: Build = getattr(context.resources, WRITER)
        observer = getattr(context.resources, OBSERVER)
        observer.progress("Sending alerts and submissions")
        sent = notify(build, pipeline.config)
        for message in sent.failures:
            context.log.warning(message)
            observer.warn(message)
        counts = {"alerts": sent.alert_count, "submissions": sent.submission_count, "failures": len(sent.failures)}
        return dg.MaterializeResult(metadata=counts)

    return asset
