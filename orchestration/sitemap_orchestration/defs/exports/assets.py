"""An asset for each export. They run last, so they have the new alerts and cannot hold them back."""

from collections.abc import Iterator

import dagster as dg

from sitemap_ingest.settings.places import Place
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.destinations import PARQUET, POSTGRES, ExportError, destinations, export
from sitemap_ingest.warehouse.postgres.names import SCHEMA
from sitemap_orchestration.defs.deliveries.assets import is_published
from sitemap_orchestration.names import FAILED_EXPORT_TAG, NOTIFICATIONS, PREFIX, WAREHOUSE, some_of
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline

_DESCRIPTIONS = {
    PARQUET: "Every published table, as a Parquet file.",
    POSTGRES: f"Every published table, in the schema {SCHEMA}. Only the sites that changed are written.",
}


def export_assets(pipeline: Pipeline) -> list[dg.AssetsDefinition]:
    """Return the assets of the exports that the settings ask for."""
    return [_export_asset(kind, place) for kind, place in destinations(pipeline.config).items()]


def _export_asset(kind: str, place: Place) -> dg.AssetsDefinition:
    @dg.asset(
        key=[PREFIX, kind],
        deps=[dg.AssetKey(WAREHOUSE), dg.AssetKey(NOTIFICATIONS)],
        description=_DESCRIPTIONS[kind],
        group_name=f"{PREFIX}/publish",
        kinds={kind},
        output_required=False,
        op_tags={"dagster/priority": "-1"},
    )
    def asset(
        context: dg.AssetExecutionContext,
        sitemap_audit_writer: dg.ResourceParam[Build],
        sitemap_audit_observer: dg.ResourceParam[Observer],
    ) -> Iterator[dg.MaterializeResult[None]]:
        if not is_published(context, sitemap_audit_writer):
            return
        sitemap_audit_observer.progress(f"Writing the tables to {kind.title()}")
        try:
            changes = export(sitemap_audit_writer.home, kind, place)
        except ExportError as error:
            context.instance.add_run_tags(context.run.run_id, {FAILED_EXPORT_TAG: kind})
            sitemap_audit_observer.export_failed(error)
            raise
        yield dg.MaterializeResult(
            metadata={"sites_written": some_of(changes.site_ids), "rows_written": changes.row_count} if changes else {}
        )

    return asset
