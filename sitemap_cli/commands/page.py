"""`sitemap-audit page`."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sitemap_cli.options.auditing import Judging
from sitemap_cli.options.fetching import Fetching
from sitemap_cli.options.gating import FailOn, Gating
from sitemap_cli.options.groups import with_option_groups
from sitemap_cli.options.home import DEFAULT_CONFIG, DEFAULT_HOME, ConfigOption, HomeOption
from sitemap_ingest.errors import SettingsError, SitemapError, SourceError

if TYPE_CHECKING:
    from sitemap_ingest.collect.memory import Row
    from sitemap_ingest.collect.plan import Plan
    from sitemap_ingest.settings.sites import Site

# Only these settings are read. The others may refer to secrets that a check of one page does not need.
_KEYS_OF_A_SITE = (
    *("name", "url", "sitemaps", "hosts", "key_pages", "ignore", "severity", "mode", "ruleset", "context", "robots"),
    *("allow_hosts", "limits", "request", "pages", "contact"),
)
_FORMAT_HELP = "Default: json for an --output that ends in .json, or else table."


@with_option_groups
def page(
    url: Annotated[str, typer.Argument(metavar="URL", help="The page's address.")],
    form: Annotated[
        Literal["table", "json"] | None, typer.Option("--format", case_sensitive=False, help=_FORMAT_HELP)
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
    fail_on: Annotated[
        FailOn, typer.Option(case_sensitive=False, help="Exit 1 on a finding of this severity or higher.")
    ] = "error",
    ignore: Annotated[list[str] | None, typer.Option(metavar="CODE", help="Accept a code. Repeatable.")] = None,
    robots: Annotated[
        str | None, typer.Option(metavar="PRESET", help="Judge for google (the default), bing, yandex or rfc9309.")
    ] = None,
    robots_token: Annotated[str | None, typer.Option(metavar="TOKEN", help="Judge for this User-agent.")] = None,
    ignore_robots: Annotated[
        bool, typer.Option("--ignore-robots", help="Fetch it whatever robots.txt says. For a site of your own.")
    ] = False,
    config: ConfigOption = DEFAULT_CONFIG,
    home: HomeOption = DEFAULT_HOME,
    *,
    fetching: Fetching,
) -> None:
    """Check one page now, and add what the warehouse knows of it."""
    from sitemap_cli.options.output import format_for, refuse_overwriting
    from sitemap_cli.output.page import print_page, why_not_judged
    from sitemap_cli.output.terminal import Activity
    from sitemap_ingest.api.page.checking import check_page
    from sitemap_ingest.api.page.planning import plans_for_page
    from sitemap_ingest.judge.project import Project
    from sitemap_ingest.storage.home import Home

    if (chosen := format_for(form, output)) not in ("table", "json"):
        raise SettingsError(f"`page` cannot write {chosen}. End the name of --output in .json or .txt.")
    refuse_overwriting([output], [config, Home.at(home).warehouse])
    site, rules_dir = _site(url, config)
    gating = Gating(fail_on=fail_on, ignore=ignore)
    options = Judging(robots=robots, robots_token=robots_token, rules_dir=rules_dir).options(fetching)
    settings = _settings(site, fetching, ignore_robots)
    accepted = (*settings.ignore, *gating.settings(options).ignore)
    settings = replace(settings, robots=options["robots"] or settings.robots, ignore=accepted)
    with Activity() as activity:
        activity.show("Fetching the page")
        check = check_page(plans_for_page(url, settings, is_on_site=site is not None), Project(rules_dir))
    name = site.name if site else None
    print_page(check, _record(home, check.page, name), name, chosen, output)
    if any(each["severity"] in gating.failing and not each["is_ignored"] for each in check.findings.to_pylist()):
        raise typer.Exit(1)
    if obstacle := why_not_judged(check.page):
        raise SourceError(obstacle)


def _site(url: str, path: Path) -> tuple[Site | None, Path | None]:
    """Return the site of sites.yml that the URL is on, if there is one, and the folder of the team's own rules."""
    from sitemap_cli.output.terminal import say
    from sitemap_ingest.api.page.planning import site_of
    from sitemap_ingest.settings.load import load_config

    try:
        config = load_config(path, site_keys=_KEYS_OF_A_SITE)
    except SettingsError as error:
        if path != DEFAULT_CONFIG:
            raise
        if os.path.exists(path):  # noqa: PTH110 (Path's can raise)
            say(f"Warning: The page is checked without your settings. {error}")
        return None, None
    site = site_of(url, config.listed)
    # This raises the site's mistakes, because a page that is fetched without its login would seem broken.
    return (config.site(site.name), config.rules_dir) if site else (None, None)


def _settings(site: Site | None, fetching: Fetching, ignore_robots: bool) -> Plan:
    """Return the site's plan or the default one, under the options. Only --max-tries has a request repeated."""
    from sitemap_ingest.collect.plan import Plan, plan_for
    from sitemap_ingest.settings.contexts import RobotsContext
    from sitemap_ingest.settings.pages import PageSettings

    plan = plan_for(site) if site else Plan("page", "", robots=RobotsContext.preset("google"))
    pages = plan.pages or PageSettings(pause=0)
    return replace(
        plan,
        policy=fetching.policy(plan.policy.model_copy(update={"retry": None})),
        limits=fetching.limits(plan.limits),
        pages=pages.model_copy(update={"respect_robots": pages.respect_robots and not ignore_robots}),
    )


def _record(home: str, checked: Row, site_id: str | None) -> Row | None:
    """Return what the home knows of the URL, or else of where it redirects. The check stands without it."""
    from sitemap_cli.output.terminal import say
    from sitemap_ingest.api.page.record import read_record
    from sitemap_ingest.storage.home import Home

    if home == DEFAULT_HOME and not os.path.exists(home):  # noqa: PTH110 (Path's can raise)
        return None
    try:
        return read_record(Home.at(home), [*filter(None, (checked["url_key"], checked["final_key"]))], site_id)
    except (SitemapError, OSError) as error:
        say(f"Warning: The page's history is left out. {error}")
        return None
