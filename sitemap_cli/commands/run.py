"""`sitemap-audit run`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from sitemap_cli.options.fetching import Fetching
from sitemap_cli.options.groups import with_option_groups
from sitemap_cli.options.home import DEFAULT_CONFIG, DEFAULT_HOME, ConfigOption, HomeOption
from sitemap_ingest.errors import SettingsError, SourceError

if TYPE_CHECKING:
    from sitemap_ingest.settings.sites import Config, Site

# The severities of the ten rules, highest first.
RuleSeverity = Literal["critical", "warning", "suggestion"]


@with_option_groups
def run(
    url: Annotated[str | None, typer.Argument(help="One site to audit, in place of the list of sites.")] = None,
    config: ConfigOption = DEFAULT_CONFIG,
    site: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Audit only this site. Repeatable.")] = None,
    home: HomeOption = DEFAULT_HOME,
    max_pages: Annotated[str | None, typer.Option(metavar="N|all", help="Pages to check on each site.")] = None,
    fail_on_rule: Annotated[
        RuleSeverity | None,
        typer.Option(case_sensitive=False, help="Exit 1 if a rule of this severity or higher fails."),
    ] = None,
    if_changed: Annotated[
        bool, typer.Option("--if-changed", help="Take a quick look at each site, and audit only those that changed.")
    ] = False,
    recheck: Annotated[
        bool, typer.Option("--recheck", help="Fetch only the pages with open findings, to confirm a fix.")
    ] = False,
    *,
    fetching: Fetching,
) -> None:
    """Audit the sites, update the warehouse, and print the worst causes and the ten rules."""
    from sitemap_cli import COULD_NOT_RUN
    from sitemap_cli.changed_sites import run_if_changed
    from sitemap_cli.output.terminal import say
    from sitemap_cli.output.verdicts import print_next_steps, print_verdicts, sites_in_an_outage
    from sitemap_cli.pipeline import run_pipeline, with_folders_of
    from sitemap_ingest.storage.home import Home
    from sitemap_orchestration.names import some_of

    if if_changed and recheck:
        raise SettingsError("--if-changed may audit nothing, and --recheck always audits. Pass one of them.")
    settings = _settings(url, config, site or [])
    sites = tuple(_with_options(one, fetching, max_pages) for one in settings.sites)
    chosen = [settings.find(name) for name in site or ()] or settings.listed
    names = list(dict.fromkeys(one.name for one in chosen))
    store = Home.at(home)
    settings = settings if url is None else with_folders_of(store, settings)
    settings = settings.model_copy(update={"sites": sites})
    landed, passed_over, in_doubt, has_failed_export = (
        run_if_changed(settings, store, names)
        if if_changed
        else run_pipeline(settings, store, names, is_recheck=recheck)
    )
    # A site that has not changed still fails the rules that it failed in its last audit.
    judged = [*landed, *passed_over] if fail_on_rule else landed
    failing = print_verdicts(store, judged)
    if landed:
        print_next_steps(home, landed)
    failed = [name for name in names if name not in {*landed, *passed_over}]
    if failed and (landed or passed_over):
        say(f"Not audited: {some_of(failed)}. The errors above say why.")
    if failed or has_failed_export:
        raise typer.Exit(COULD_NOT_RUN)
    severities = get_args(RuleSeverity)
    if fail_on_rule and failing & set(severities[: severities.index(fail_on_rule) + 1]):
        raise typer.Exit(1)
    if fail_on_rule and (down := sites_in_an_outage(store, judged)):
        raise SourceError(f"No rule could be checked for {some_of(down)}, because no sitemap could be read.")
    if fail_on_rule and in_doubt:
        raise SourceError(f"The last audit of {some_of(in_doubt)} may be out of date. The warnings above say why.")


def _settings(url: str | None, config: Path, names: list[str]) -> Config:
    from sitemap_ingest.settings.load import config_for_url, load_config

    if url is None:
        return load_config(config)
    if url.lower().endswith((".yml", ".yaml")) and "://" not in url:
        raise SettingsError(f"{url} looks like a list of sites, not an address. Pass it as --config {url}.")
    if len(names) > 1:
        raise SettingsError("An address is one site, so it takes one --site, as its name. Remove the others.")
    return config_for_url(url, name=names[0] if names else None)


def _with_options(site: Site, fetching: Fetching, max_pages: str | None) -> Site:
    from sitemap_ingest.settings.pages import PageSettings

    changes: dict[str, object] = {}
    if fetching != Fetching():
        changes |= {"request": fetching.policy(site.request), "limits": fetching.limits(site.limits)}
    if max_pages is not None:
        changes["pages"] = PageSettings(**dict(site.pages) | {"max_pages": max_pages})
    return site.model_copy(update=changes)
