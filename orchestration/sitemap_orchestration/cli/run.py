"""`sitemap-audit run`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from sitemap_orchestration.cli.home_options import DEFAULT_CONFIG, DEFAULT_HOME, ConfigOption, HomeOption

if TYPE_CHECKING:
    pass


class RuleSeverity(StrEnum):
    """The severities of the ten rules, gravest first."""

    CRITICAL = "critical"
    WARNING = "warning"
    SUGGESTION = "suggestion"


def run(
    url: Annotated[str | None, typer.Argument(help="One site to audit, in place of the list of sites.")] = None,
    config: ConfigOption = DEFAULT_CONFIG,
    site: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Audit only this site. Repeatable.")] = None,
    home: HomeOption = DEFAULT_HOME,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="HOST", help="A private host that may be fetched. Repeatable.")
    ] = None,
    user_agent: Annotated[str | None, typer.Option(metavar="TEXT", help="The User-Agent header.")] = None,
    header: Annotated[
        list[str] | None, typer.Option(metavar="'NAME: VALUE'", help="A header for the site's own hosts. Repeatable.")
    ] = None,
    timeout: Annotated[float | None, typer.Option(help="Seconds for one request.")] = None,
    max_pages: Annotated[str | None, typer.Option(metavar="N|all", help="Pages to check on each site.")] = None,
    fail_on_rule: Annotated[
        RuleSeverity | None, typer.Option(case_sensitive=False, help="Exit 1 if a rule this grave or graver fails.")
    ] = None,
) -> None:
    """Audit the sites, publish the warehouse and print the ten rules."""
    from sitemap_ingest.warehouse.home import Home
    from sitemap_orchestration.cli import COULD_NOT_RUN
    from sitemap_orchestration.cli.pipeline import run_pipeline
    from sitemap_orchestration.cli.verdicts import print_next_steps, print_verdicts

    settings = _settings(url, config)
    names = list(dict.fromkeys(settings.site(name).name for name in site or ())) or [one.name for one in settings.sites]
    store = Home(home.absolute())
    landed = run_pipeline(settings, store, names)
    failing = print_verdicts(store, landed)
    if landed:
        print_next_steps(home, landed)
    if len(landed) < len(names):
        raise typer.Exit(COULD_NOT_RUN)
    severities = list(RuleSeverity)
    if fail_on_rule and failing & set(severities[: severities.index(fail_on_rule) + 1]):
        raise typer.Exit(1)
