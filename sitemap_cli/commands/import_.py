"""`sitemap-audit import`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sitemap_cli import COULD_NOT_RUN
from sitemap_cli.options.home import DEFAULT_CONFIG, DEFAULT_HOME, ConfigOption, HomeOption, choose_site
from sitemap_cli.options.output import FormatOption, OutputOption, format_for, refuse_overwriting
from sitemap_cli.output.terminal import Activity, counted, say
from sitemap_ingest.errors import SettingsError, SourceError

if TYPE_CHECKING:
    from sitemap_ingest.api.importing import FileKind
    from sitemap_ingest.collect.files import FileOutcome
    from sitemap_ingest.settings.sites import Config, Site


def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files, folders or globs.")],
    site: Annotated[str | None, typer.Option(metavar="NAME", help="The site that they belong to.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the rows, and store nothing.")] = False,
    config: ConfigOption = DEFAULT_CONFIG,
    home: HomeOption = DEFAULT_HOME,
    form: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Store access logs or Search Console exports and update the warehouse. The site is not requested."""
    from sitemap_ingest.api.importing import sort_by_kind
    from sitemap_ingest.collect.files import matching_files
    from sitemap_ingest.settings.load import load_config

    if not dry_run and (form or output):
        raise SettingsError("Only a dry run prints rows. Add --dry-run, or leave out --format and --output.")
    paths = dict.fromkeys(path for file in files for path in matching_files(file.absolute()) or [file])
    refuse_overwriting([output], [*paths, config])
    settings = None if dry_run and site is None else load_config(config)
    owner = None if settings is None else choose_site(settings, config, site)
    by_kind, failures = sort_by_kind(list(paths), owner)
    _report(failures)
    if settings and owner and not dry_run:
        outcomes = _land(by_kind, settings, owner, home)
    else:
        outcomes = _preview(by_kind, owner, format_for(form, output), output)
    if failures or any(outcome.error for outcome in outcomes):
        raise typer.Exit(COULD_NOT_RUN)


def _preview(
    by_kind: dict[FileKind, list[Path]], site: Site | None, form: str, output: Path | None
) -> list[FileOutcome]:
    from sitemap_cli.output.rows import destination, row_writer

    if len(by_kind) > 1:
        kinds = " and ".join(kind.name for kind in by_kind)
        raise SettingsError(f"These files are {kinds}, whose rows differ. Give a dry run one kind at a time.")
    outcomes: list[FileOutcome] = []
    for kind, paths in by_kind.items():
        with destination(output) as file, row_writer(file, kind.columns, form) as write:
            outcomes = [kind.preview(path, site, write) for path in paths]
    _report(outcomes)
    return outcomes


def _land(by_kind: dict[FileKind, list[Path]], settings: Config, site: Site, folder: str) -> list[FileOutcome]:
    from sitemap_ingest.storage.home import Home

    home = Home.at(folder)
    outcomes = []
    with Activity() as activity:
        for kind, paths in by_kind.items():
            activity.show(f"Reading {kind.name}")
            outcomes += kind.land(home, site, paths, _warn)
    _report(outcomes)
    if any(not outcome.error for outcome in outcomes):
        from sitemap_cli.pipeline import run_pipeline

        has_failed_export = run_pipeline(settings, home, []).has_failed_export
        say(f"Published {home.address(home.warehouse)}.")
        if has_failed_export:
            raise typer.Exit(COULD_NOT_RUN)
    return outcomes


def _warn(message: str) -> None:
    say(f"Warning: {message}")


def _report(outcomes: list[FileOutcome]) -> None:
    for outcome in outcomes:
        if outcome.error:
            say(f"Error: {outcome.path} {outcome.error}")
        elif outcome.warning:
            _warn(f"{outcome.path} {outcome.warning}")
    if used := [outcome for outcome in outcomes if not outcome.error]:
        if all(outcome.is_empty for outcome in used):
            raise SourceError(f"{used[0].path} holds no rows. Name a log or an export that does.")
        read, kept = sum(each.rows_read for each in used), sum(each.rows_kept for each in used)
        files = counted(len(used), "file")
        say(f"Read {counted(read, 'line')} in {files}, and kept {kept:,}." if read else f"Nothing is new in {files}.")
