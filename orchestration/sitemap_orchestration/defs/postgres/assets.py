"""The published tables in a team's Postgres."""

from collections.abc import Iterator

import dagster as dg

from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.postgres.export import export_postgres
from sitemap_ingest.warehouse.postgres.names import SCHEMA
from sitemap_ingest.warehouse.postgres.server import PostgresError
from sitemap_ingest.warehouse.published import open_published
from sitemap_orchestration.defs.deliveries.assets import is_published
from sitemap_orchestration.names import FAILED_EXPORT_TAG, NOTIFICATIONS, POSTGRES_TABLES, PREFIX, WAREHOUSE, some_of
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline


def postgres_assets(pipeline: Pipeline) -> list[dg.AssetsDefinition]:
    """Return the asset, if `export_postgres` is set. It runs last, so it has the new alerts and cannot delay them."""
    if not (url := pipeline.config.export_postgres):
        return []

    @dg.asset(
        key=dg.AssetKey(POSTGRES_TABLES),
        deps=[dg.AssetKey(WAREHOUSE), dg.AssetKey(NOTIFICATIONS)],
        description=f"Every published table, in the schema {SCHEMA}. Only the sites that changed are written.",
        group_name=f"{PREFIX}/publish",
        kinds={"postgres"},
        output_required=False,
    )
    def asset(
        context: dg.AssetExecutionContext,
        sitemap_audit_writer: dg.ResourceParam[Build],
        sitemap_audit_observer: dg.ResourceParam[Observer],
    ) -> Iterator[dg.MaterializeResult[None]]:
        home = sitemap_audit_writer.home
        if not is_published(context, sitemap_audit_writer):
            return
        sitemap_audit_observer.progress("Writing the tables to Postgres")
        with open_published(home) as marts:
            home.backend.confirm(home.writer_lock)
            try:
                exported = export_postgres(marts, url)
            except PostgresError:
                context.instance.add_run_tags(context.run.run_id, {FAILED_EXPORT_TAG: "postgres"})
                raise
        yield dg.MaterializeResult(
            metadata={"sites_written": some_of(exported.site_ids), "rows_written": exported.row_count}
        )

    return [asset]
