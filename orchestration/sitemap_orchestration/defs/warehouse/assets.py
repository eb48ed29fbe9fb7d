"""The published warehouse, the contracts that guard it, and the ten rules as checks on it."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import dagster as dg

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.settings.schedule import longest_wait
from sitemap_ingest.settings.sites import Config
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checks import breaches, require
from sitemap_ingest.warehouse.published import open_published
from sitemap_ingest.warehouse.state import read_publication
from sitemap_orchestration.defs.contracts import contract_check, result_of_tables
from sitemap_orchestration.defs.warehouse.verdicts import rule_results, tell_audit_runs
from sitemap_orchestration.names import PREFIX, WAREHOUSE, model_key
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline

_TIME_TO_COLLECT = timedelta(hours=2)


def warehouse(pipeline: Pipeline) -> dg.AssetsDefinition:
    """Return the asset. It checks the marts against their contracts, and then publishes them."""
    key = dg.AssetKey(WAREHOUSE)
    spec = dg.AssetSpec(
        key,
        deps=[dg.AssetKey(model_key(name)) for name in PUBLISHED_TABLES],
        description="The DuckDB file that analysts open. It is replaced in one step, and only by marts that passed.",
        group_name=f"{PREFIX}/publish",
        kinds={"duckdb"},
        freshness_policy=_freshness(pipeline.config),
        skippable=True,
    )
    check = contract_check(WAREHOUSE, ", ".join(PUBLISHED_TABLES))

    @dg.multi_asset(name=key.to_python_identifier(), specs=[spec], check_specs=[check], can_subset=True)
    def asset(
        context: dg.AssetExecutionContext,
        sitemap_audit_writer: dg.ResourceParam[Build],
        sitemap_audit_observer: dg.ResourceParam[Observer],
    ) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        build = sitemap_audit_writer
        sitemap_audit_observer.progress("Checking and publishing the warehouse")
        before, results = read_publication(build.home).published, build.check_marts()
        if context.selected_asset_keys and not breaches(results):
            if build.publish(pipeline.config.export_parquet):
                with open_published(build.home) as marts:
                    tell_audit_runs(context, pipeline, marts, before)
                yield dg.MaterializeResult(asset_key=key, metadata=warehouse_metadata(build.home))
            else:
                context.log.info("Some landed data is not built yet. The warehouse is published when it is.")
        if context.selected_asset_check_keys and results:
            yield result_of_tables(WAREHOUSE, results)
        require(results)

    return asset


def warehouse_metadata(home: Home) -> dict[str, Any]:
    """Return what Dagster shows about the published file."""
    with open_published(home) as marts:
        url_count = marts.execute("select count(*) from urls").fetchall()[0][0]
    return {
        "path": dg.MetadataValue.path(home.address(home.warehouse)),
        "bytes": home.warehouse.stat().st_size,
        "urls": url_count,
    }


def rule_checks(pipeline: Pipeline) -> dg.AssetChecksDefinition:
    """Return a check on the warehouse for each trigger rule."""
    key, rules = dg.AssetKey(WAREHOUSE), pipeline.build.project.seed("trigger_rules")
    specs = [dg.AssetCheckSpec(rule["rule_name"], asset=key, description=rule["description"]) for rule in rules]

    @dg.multi_asset_check(name=f"{PREFIX}_rules", specs=specs, can_subset=True)
    def checks(context: dg.AssetCheckExecutionContext) -> Iterator[dg.AssetCheckResult]:
        if pipeline.home.has_warehouse() and not pipeline.build.is_outdated():
            selected = {check.name for check in context.selected_asset_check_keys}
            with open_published(pipeline.home) as marts:
                chosen = [rule for rule in rules if rule["rule_name"] in selected]
                results = rule_results(marts, chosen, pipeline.config)
            yield from results

    return checks


def _freshness(config: Config) -> dg.FreshnessPolicy:
    """Warn when the most frequent schedule has missed one publish, and fail when it has missed two."""
    wait = min(map(longest_wait, {site.schedule for site in config.listed}), default=timedelta(days=1))
    return dg.FreshnessPolicy.time_window(fail_window=2 * wait + _TIME_TO_COLLECT, warn_window=wait + _TIME_TO_COLLECT)
