"""`sitemap-audit prune`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from sitemap_cli.options.home import DEFAULT_CONFIG, DEFAULT_HOME, HomeOption
from sitemap_cli.output.terminal import counted, say
from sitemap_ingest.errors import SettingsError, StorageError

_CONFIG_HELP = "The list of sites. By default sites.yml, and with --forget as for `rebuild`."
_FORGET_HELP = "Delete all data of this site, including its history, instead of old audits."


def prune(
    config: Annotated[
        Path | None, typer.Option(envvar="SITEMAP_AUDIT_CONFIG", metavar="FILE", help=_CONFIG_HELP)
    ] = None,
    home: HomeOption = DEFAULT_HOME,
    forget: Annotated[str | None, typer.Option(metavar="NAME", help=_FORGET_HELP)] = None,
) -> None:
    """Delete the audits older than `retention`. The history tables keep their rows."""
    if forget is None:
        _delete_old_audits(config or DEFAULT_CONFIG, home)
    else:
        _forget(forget, config, home)


def _delete_old_audits(config: Path, home: str) -> None:
    from sitemap_cli.pipeline import as_writer, name_broken_sites
    from sitemap_ingest.judge.project import Project
    from sitemap_ingest.settings.load import load_config
    from sitemap_ingest.storage.home import Home
    from sitemap_ingest.warehouse import prune as pruning
    from sitemap_ingest.warehouse.build import Build

    settings = load_config(config)
    name_broken_sites(settings)
    if settings.retention is None:
        raise SettingsError(
            f"{config} sets no retention, so every audit is kept. Add a line such as `retention: 400d`."
        )
    store = Home.at(home)
    if not store.landing.site_ids():
        raise StorageError(f"{home} holds no landed audit. Pass the right folder with --home.")
    with as_writer(store):
        pruned = pruning.prune(Build(store, Project(settings.rules_dir)), datetime.now(UTC) - settings.retention)
    say(f"Deleted {counted(pruned.audit_count, 'audit')} and freed {pruned.freed_bytes / 1e6:,.1f} MB.")


def _forget(name: str, config: Path | None, home: str) -> None:
    from sitemap_cli.pipeline import as_writer, catch_up_exports, settings_for_stored
    from sitemap_ingest.judge.project import Project
    from sitemap_ingest.report.writing import file_name, write_reports
    from sitemap_ingest.storage.files import storage_errors
    from sitemap_ingest.storage.home import Home
    from sitemap_ingest.warehouse import prune as pruning
    from sitemap_ingest.warehouse.build import Build

    store = Home.at(home)
    if name not in (names := store.site_ids()):
        known = f"Use one of: {', '.join(names[:20])}." if names else "Pass the right folder with --home."
        raise SettingsError(f"{home} holds no site named {name!r}. {known}")
    settings = settings_for_stored(store, config, deletes=True)

    def export() -> None:
        if not catch_up_exports(settings, store):
            raise StorageError(f"{name} is not deleted yet. Run this again when the export works.")

    with as_writer(store), storage_errors(home):
        pruning.forget(Build(store, Project(settings.rules_dir)), name, settings.export_parquet, export)
        store.backend.delete([store.reports / file_name(name)])
        if store.has_warehouse():
            write_reports(store, [])
    say(f"Deleted everything of {name}. If sites.yml still lists it, the next run starts it afresh.")
