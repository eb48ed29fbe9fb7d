"""`sitemap-audit worker`."""

import os
from typing import Annotated

import typer

from sitemap_cli.options.home import DEFAULT_CONFIG, DEFAULT_HOME, ConfigOption, HomeOption


def worker(
    config: ConfigOption = DEFAULT_CONFIG,
    home: HomeOption = DEFAULT_HOME,
    concurrency: Annotated[int, typer.Option(min=1, help="Sites to collect at once.")] = 2,
) -> None:
    """Collect sites for a `ui` on another machine, through Celery."""
    from sitemap_cli.pipeline import name_broken_sites
    from sitemap_ingest.settings.load import load_config
    from sitemap_ingest.storage.home import Home
    from sitemap_orchestration import cluster

    cluster.require_extra()
    cluster.prepare_variables()
    name_broken_sites(load_config(config))
    os.environ.update(SITEMAP_AUDIT_CONFIG=str(config.absolute()), SITEMAP_AUDIT_HOME=Home.at(home).address())
    from sitemap_orchestration.cluster.worker import work

    work(concurrency)
