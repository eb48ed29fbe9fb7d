"""The published warehouse, the contracts that guard it, and the ten rules as checks on it."""

from collections.abc import Iterator
from datetime import timedelta

import dagster as dg

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.settings.schedule import longest_wait
from sitemap_ingest.settings.sites import Config
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checks import require
from sitemap_ingest.warehouse.published import open_published
from sitemap_orchestration.defs.contracts import contract_check, contract_result, terms_of
from sitemap_orchestration.defs.warehouse.verdicts import rule_results, tell_audit_runs
from sitemap_orchestration.names import PREFIX, WAREHOUSE, model_key
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline

_TIME_TO_COLLECT = timedelta(hours=2)


@dg.multi_asset_check(
    name=f"{PREFIX}_mart_contracts",
    specs=[contract_check(model_key(name), terms_of(contract)) for name, contract in PUBLISHED_TABLES.items()],
    can_subset=True,
)
def mart_contracts(
    context: dg.AssetCheckExecutionContext,
    sitemap_audit_writer: dg.ResourceParam[Build],
    sitemap_audit_observer: dg.ResourceParam[Observer],
) -> Iterator[dg.AssetCheckResult]:
    """Hold the marts against their pandera schemas and keys, before any is published."""
    build = sitemap_audit_writer
    sitemap_audit_observer.progress("Checking the contracts")
    results = build.check_marts(sorted(key.asset_key.path[-1] for key in context.selected_asset_check_keys))
    site_count = len(build.state.batch.site_ids)
    for name, result in results.items():
        checked = f"The {result.row_count:,} rows of the sites in this build ({site_count:,}). Others did not change."
        yield contract_result(model_key(name), result.error, checked)
    require(results)


def warehouse(pipeline: Pipeline) -> dg.AssetsDefinition:
    """Return the asset, with a check for each trigger rule."""
    key = dg.AssetKey(WAREHOUSE)
    rules = pipeline.build.project.seed("trigger_rules")

    @dg.asset(
        key=key,
        deps=[dg.AssetKey(model_key(name)) for name in PUBLISHED_TABLES],
        description="The DuckDB file that analysts open. It is replaced in one step, and only by marts that passed.",
        group_name=f"{PREFIX}/publish",
        kinds={"duckdb"},
        freshness_policy=_freshness(pipeline.config),
        check_specs=[
            dg.AssetCheckSpec(rule["rule_name"], asset=key, description=rule["description"]) for rule in rules
        ],
        output_required=False,
    )
    def asset(
        context: dg.AssetExecutionContext,
        sitemap_audit_writer: dg.ResourceParam[Build],
        sitemap_audit_observer: dg.ResourceParam[Observer],
    ) -> Iterator[dg.MaterializeResult[None]]:
        build, path = sitemap_audit_writer, pipeline.home.warehouse
        sitemap_audit_observer.progress("Publishing the warehouse")
        before = build.state.published
        if not build.publish(pipeline.config.export_parquet):
            context.log.info("Not all that has landed is built yet. The build that completes it will publish.")
            return
        names = [site.name for site in pipeline.config.sites]
        with open_published(build.home) as marts:
            tell_audit_runs(context, pipeline, marts, before)
            url_count = marts.execute("select count(*) from urls").fetchall()[0][0]
            results = rule_results(marts, rules, names)
        yield dg.MaterializeResult(
            metadata={"path": dg.MetadataValue.path(path), "bytes": path.stat().st_size, "urls": url_count},
            check_results=results,
        )

    return asset


def _freshness(config: Config) -> dg.FreshnessPolicy:
    """Warn when the most frequent schedule has missed one publish, and fail when it has missed two."""
    wait = min(map(longest_wait, {site.schedule for site in config.sites}), default=timedelta(days=1))
    return dg.FreshnessPolicy.time_window(fail_window=2 * wait + _TIME_TO_COLLECT, warn_window=wait + _TIME_TO_COLLECT)
