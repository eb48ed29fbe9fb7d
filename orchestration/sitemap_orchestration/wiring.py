"""Put the assets, jobs, schedules, sensors and resources together."""

from __future__ import annotations

import os
from pathlib import Path

import dagster as dg

from sitemap_ingest.judge.project import Project
from sitemap_ingest.settings.load import load_config
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.build import Build
from sitemap_orchestration.assets.deliveries import notifications, reports
from sitemap_orchestration.assets.landed import landed_audit
from sitemap_orchestration.assets.models import dbt_models
from sitemap_orchestration.assets.raw import raw_tables
from sitemap_orchestration.assets.warehouse import mart_contracts, warehouse
from sitemap_orchestration.dbt_project import stage
from sitemap_orchestration.jobs import build_job, collect_job, prune_job
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline, resources
from sitemap_orchestration.schedules import prune_schedule, site_schedule
from sitemap_orchestration.sensors import build_sensor, failure_sensor


def build_definitions(config: str | os.PathLike[str], home: str | os.PathLike[str]) -> dg.Definitions:
    """Return the definitions for the sites in the file `config`, stored in the folder `home`.

    Every asset key, job, schedule, sensor and resource starts with `sitemap_audit`, so the result can be
    passed to `Definitions.merge`.
    """
    settings = load_config(config)
    build = Build(Home(Path(home).absolute()), Project(settings.rules_dir))
    return definitions_for(Pipeline(settings, build, stage(build.home, build.project)), Observer())


def definitions_for(pipeline: Pipeline, observer: Observer) -> dg.Definitions:
    """Return the definitions of a pipeline that tells this observer of its progress."""
    config, home = pipeline.config, pipeline.build.home
    return dg.Definitions(
        assets=[
            landed_audit(pipeline),
            raw_tables,
            dbt_models(pipeline),
            warehouse(pipeline),
            reports,
            notifications(pipeline),
        ],
        asset_checks=[mart_contracts],
        jobs=[collect_job(home), build_job, *([prune_job(config.retention)] if config.retention else [])],
        schedules=[*map(site_schedule, config.sites), *([prune_schedule] if config.retention else [])],
        sensors=[build_sensor(pipeline), failure_sensor(pipeline)],
        resources=resources(pipeline, observer),
    )
