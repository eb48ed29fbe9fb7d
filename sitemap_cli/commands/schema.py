"""`sitemap-audit schema`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from sitemap_cli.options.home import DEFAULT_HOME, HomeOption
from sitemap_cli.options.output import refuse_overwriting
from sitemap_ingest.errors import SettingsError


def schema(
    kind: Annotated[
        Literal["dbt", "settings"],
        typer.Argument(
            metavar="dbt|settings",
            case_sensitive=False,
            help="dbt: a sources.yml of the published tables. settings: the JSON Schema of sites.yml.",
        ),
    ],
    home: HomeOption = DEFAULT_HOME,
    exports: Annotated[
        str | None, typer.Option(metavar="DIR", help="Describe the Parquet exports in this folder or bucket instead.")
    ] = None,
    postgres: Annotated[bool, typer.Option("--postgres", help="Describe the tables in Postgres instead.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
) -> None:
    """Describe the tables for your dbt project, or sites.yml for your editor."""
    from sitemap_cli.output.rows import destination
    from sitemap_ingest.settings.schema import stored_schema
    from sitemap_ingest.storage.home import Home
    from sitemap_ingest.storage.places import open_place
    from sitemap_ingest.warehouse.dbt_sources import exports_source, postgres_source, warehouse_source

    refuse_overwriting([output], [Home.at(home).warehouse])
    if kind != "dbt" and (exports or postgres):
        option = "--exports" if exports else "--postgres"
        raise SettingsError(f"{option} is an option of `sitemap-audit schema dbt`. Leave it out.")
    if exports and postgres:
        raise SettingsError("--exports and --postgres describe different copies of the tables. Pass one of them.")
    if kind != "dbt":
        text = stored_schema()
    elif exports:
        folder, backend = open_place(exports, "--exports")
        text = exports_source(backend.address(folder))
    else:
        text = postgres_source() if postgres else warehouse_source(Home.at(home))
    with destination(output) as file:
        file.write(text.encode())
