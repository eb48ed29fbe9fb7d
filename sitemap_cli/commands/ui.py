"""`sitemap-audit ui`."""

from typing import Annotated

import typer

from sitemap_cli.options.home import DEFAULT_CONFIG, DEFAULT_HOME, ConfigOption, HomeOption

_WORKERS_HELP = "Also start this many Celery workers, and Redis and Postgres unless the environment names them."


def ui(
    config: ConfigOption = DEFAULT_CONFIG,
    home: HomeOption = DEFAULT_HOME,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The web server's port on 127.0.0.1.")] = 3000,
    workers: Annotated[int, typer.Option(min=0, metavar="N", help=_WORKERS_HELP)] = 0,
) -> None:
    """Start Dagster's web server and daemon, with the schedules."""
    from sitemap_cli.serving import serve
    from sitemap_ingest.storage.home import Home

    serve(config.absolute(), Home.at(home), port, workers)
