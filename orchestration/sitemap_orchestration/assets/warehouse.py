"""The published warehouse, the contracts that guard it, and the ten rules as checks on it."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise

import dagster as dg
from dagster._utils.schedules import cron_string_iterator

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.settings.sites import Config
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checks import require
from sitemap_ingest.warehouse.published import open_published
from sitemap_orchestration.assets.contracts import contract_check, contract_result
from sitemap_orchestration.names import PREFIX, WAREHOUSE, model_key
from sitemap_orchestration.resources import OBSERVER, WRITER, Pipeline

_TIME_TO_COLLECT = timedelta(hours=2)
_SITES_NAMED = 20
_VERDICTS = """
    select
        rule_name,
        any_value(severity),
        coalesce(list(site_id order by site_id) filter (status = 'fail'), []),
        coalesce(list(site_id order by site_id) filter (status = 'unknown'), [])
    from trigger_summary
    where list_contains(?, site_id)
    group by rule_name
"""


@dg.multi_asset_check(
    name=f"{PREFIX}_mart_contracts",
    specs=[contract_check(model_key(name)) for name in PUBLISHED_TABLES],
    required_resource_keys={WRITER, OBSERVER},
    can_subset=True,
)
def mart_contracts(context: dg.AssetCheckExecutionContext) -> Iterator[dg.AssetCheckResult]:
    """Hold the marts against their pandera schemas, before any is published."""
    getattr(context.resources, OBSERVER).progress("Checking the contracts")
    results = getattr(context.resources, WRITER).check_marts()
    for key in sorted(context.selected_asset_check_keys):
        name = key.asset_key.path[-1]
        yield contract_result(model_key(name), results[name])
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
        required_resource_keys={WRITER, OBSERVER},
    )
    def asset(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None]]:
        build: Build = getattr(context.resources, WRITER)
        getattr(context.resources, OBSERVER).progress("Publishing the warehouse")
        build.publish(pipeline.config.export_parquet)
        with open_published(build.home) as marts:
            names = [site.name for site in pipeline.config.sites]
            verdicts = {row[0]: row[1:] for row in marts.execute(_VERDICTS, [names]).fetchall()}
            url_count = marts.execute("select count(*) from urls").fetchall()[0][0]
        path = build.home.warehouse
        yield dg.MaterializeResult(
            metadata={"path": dg.MetadataValue.path(path), "bytes": path.stat().st_size, "urls": url_count},
            check_results=[
                _rule_result(rule["rule_name"], *verdicts.get(rule["rule_name"], ("", [], names))) for rule in rules
            ],
        )

    return asset


def _rule_result(name: str, severity: str, failing: list[str], unknown: list[str]) -> dg.AssetCheckResult:
    """A rule passes only when no site fails it and none is unknown."""
    parts = [
        f"{what}: {', '.join(sites[:_SITES_NAMED])}."
        for what, sites in (("Fails", failing), ("Unknown", unknown))
        if sites
    ]
    return dg.AssetCheckResult(
        check_name=name,
        passed=not parts,
        severity=dg.AssetCheckSeverity.ERROR if failing and severity == "CRITICAL" else dg.AssetCheckSeverity.WARN,
        description=" ".join(parts) or None,
        metadata={"failing_sites": len(failing), "unknown_sites": len(unknown)},
    )


def _freshness(config: Config) -> dg.FreshnessPolicy:
    """Warn when the most frequent schedule has missed one publish, and fail when it has missed two."""
    start = datetime(2024, 1, 1, tzinfo=UTC).timestamp()
    wait = min(
        max(later - earlier for earlier, later in pairwise(islice(cron_string_iterator(start, cron, "UTC"), 200)))
        for cron in {site.schedule for site in config.sites}
    )
    return dg.FreshnessPolicy.time_window(fail_window=2 * wait + _TIME_TO_COLLECT, warn_window=wait + _TIME_TO_COLLECT)
