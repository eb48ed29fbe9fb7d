"""Put the assets, jobs, schedules, sensors and resources together."""

from __future__ import annotations

import os
from pathlib import Path

import dagster as dg

from sitemap_ingest.judge.project import Project
from sitemap_ingest.settings.load import load_config
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.build import Build
from sitemap_orchestration.defs.audits.assets import AUDIT_COLLECTOR
from sitemap_orchestration.defs.audits.jobs import collecting, collecting_executor
from sitemap_orchestration.defs.audits.schedules import site_schedule
from sitemap_orchestration.defs.audits.sensors import settings_sensor
from sitemap_orchestration.defs.audits.watch import watch_sensor
from sitemap_orchestration.defs.dbt.assets import dbt_models
from sitemap_orchestration.defs.deliveries.assets import notifications, reports
from sitemap_orchestration.defs.deliveries.sensors import failure_sensor
from sitemap_orchestration.defs.exports.assets import export_assets
from sitemap_orchestration.defs.landing import landing_asset
from sitemap_orchestration.defs.logs.assets import LOG_COLLECTOR
from sitemap_orchestration.defs.repair.assets import repair_assets
from sitemap_orchestration.defs.search_console.assets import SEARCH_CONSOLE_COLLECTOR
from sitemap_orchestration.defs.warehouse.assets import rule_checks, warehouse
from sitemap_orchestration.defs.warehouse.jobs import build_job, pruning
from sitemap_orchestration.defs.warehouse.raw import raw_tables
from sitemap_orchestration.defs.warehouse.sensors import build_sensor
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline, building_resources, collecting_resources

COLLECTORS = (AUDIT_COLLECTOR, LOG_COLLECTOR, SEARCH_CONSOLE_COLLECTOR)


def build_definitions(config: str | os.PathLike[str], home: str | os.PathLike[str]) -> dg.Definitions:
    """Return the definitions for the sites in the file `config`, stored in `home`, a folder or a bucket.

    Every asset key, job, schedule, sensor and resource starts with `sitemap_audit`, so the result can be
    passed to `Definitions.merge`.
    """
    return definitions_for(pipeline_for(config, home), Observer())


def pipeline_for(
    config: str | os.PathLike[str], home: str | os.PathLike[str], *, sets_executor: bool = False
) -> Pipeline:
    """Read the settings."""
    settings = load_config(config)
    build = Build(Home.at(home), Project(settings.rules_dir))
    return Pipeline(settings, build, sets_executor, Path(config).absolute())


def collecting_definitions(pipeline: Pipeline, observer: Observer) -> dg.Definitions:
    """Return the assets that land data, and their job. They need no dbt, so they can run while dbt parses."""
    landing = dg.Definitions(
        assets=[landing_asset(pipeline, collector) for collector in COLLECTORS],
        resources=collecting_resources(pipeline, observer),
    )
    return dg.Definitions.merge(landing, collecting(pipeline, COLLECTORS))


def definitions_for(pipeline: Pipeline, observer: Observer) -> dg.Definitions:
    """Return all definitions of a pipeline. Its assets report their progress to the observer."""
    config = pipeline.config
    assets = [
        raw_tables(COLLECTORS),
        dbt_models(pipeline),
        warehouse(pipeline),
        reports,
        *repair_assets(pipeline),
        notifications(pipeline),
        *export_assets(pipeline),
    ]
    return dg.Definitions.merge(
        collecting_definitions(pipeline, observer),
        dg.Definitions(
            assets=assets,
            asset_checks=[rule_checks(pipeline)],
            jobs=[build_job],
            schedules=[site_schedule(config, site) for site in config.listed],
            sensors=[
                build_sensor(pipeline, assets),
                failure_sensor(pipeline),
                settings_sensor(pipeline),
                watch_sensor(pipeline),
            ],
            resources=building_resources(pipeline),
            executor=collecting_executor(pipeline.home) if pipeline.sets_executor else None,
        ),
        pruning(config.retention) if config.retention else dg.Definitions(),
    )
