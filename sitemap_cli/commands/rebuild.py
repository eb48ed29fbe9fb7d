"""`sitemap-audit rebuild`."""

from pathlib import Path
from typing import Annotated

import typer

from sitemap_cli.options.home import DEFAULT_CONFIG, DEFAULT_HOME, HomeOption
from sitemap_ingest.errors import StorageError

_CONFIG_HELP = (
    "The list of sites, for rules_dir and export_parquet. By default, those of the last build, else sites.yml."
)


def rebuild(
    home: HomeOption = DEFAULT_HOME,
    config: Annotated[
        Path | None, typer.Option(envvar="SITEMAP_AUDIT_CONFIG", metavar="FILE", help=_CONFIG_HELP)
    ] = None,
) -> None:
    """Make the warehouse again from the landed audits. Nothing is fetched or sent."""
    from sitemap_cli.output.terminal import Activity, counted, say
    from sitemap_cli.pipeline import as_writer
    from sitemap_ingest.judge.project import Project
    from sitemap_ingest.report.writing import write_reports
    from sitemap_ingest.settings.load import load_config
    from sitemap_ingest.storage.home import Home
    from sitemap_ingest.warehouse.build import Build
    from sitemap_ingest.warehouse.checks import require
    from sitemap_orchestration.dbt_project import BUILD, catch_up, stage

    store = Home(home.absolute())
    site_ids = store.landing.site_ids()
    if not site_ids:
        raise StorageError(f"{home} holds no landed audit. Run `sitemap-audit run` first, or pass --home.")
    folders = Build(store, Project()).last_folders()
    if config or (not folders and DEFAULT_CONFIG.exists()):
        settings = load_config(config or DEFAULT_CONFIG)
        folders = settings.rules_dir, settings.export_parquet
    rules_dir, export_to = folders or (None, None)
    build = Build(store, Project(rules_dir))
    audits = counted(sum(len(store.landing.ids(site_id)) for site_id in site_ids), "audit")
    with as_writer(store), Activity() as activity:
        activity.show(f"Replaying {audits}")
        staged = stage(store, build.project)
        staged.warm_up()
        build.start_over()
        build.load()
        require(build.check_raw())
        catch_up(build, staged)
        with build.modelling():
            staged.dbt(*BUILD)
        activity.show("Publishing the warehouse")
        build.publish(export_to)
        write_reports(store, site_ids)
    say(f"Rebuilt {home / store.warehouse.name} from {audits} of {counted(len(site_ids), 'site')}.")
