"""`sitemap-audit report`."""

from pathlib import Path
from typing import Annotated

import typer

from sitemap_ingest.errors import SettingsError
from sitemap_orchestration.cli import audit_options as judging
from sitemap_orchestration.cli.fetch_options import (
    BaseUrlOption,
    ChildrenOption,
    Fetching,
    OfflineOption,
    child_filter,
    fetches,
    open_sources,
)
from sitemap_orchestration.cli.home_options import DEFAULT_HOME, HomeOption

_SOURCE_HELP = "What `audit` takes. Without it, the report is of a site in the warehouse."


@fetches
def report(
    context: typer.Context,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write, or - for stdout.")],
    sources: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...", help=_SOURCE_HELP)] = None,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="A site in the warehouse.")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The report's title and heading.")] = None,
    home: HomeOption = DEFAULT_HOME,
    mode: judging.ModeOption = judging.ModeChoice.STRICT,
    ruleset: judging.RulesetOption = judging.RulesetChoice.BASELINE,
    check_robots: judging.CheckRobotsOption = False,
    robots: judging.RobotsOption = None,
    robots_token: judging.RobotsTokenOption = None,
    inspect_pages: judging.InspectPagesOption = None,
    rules_dir: judging.RulesDirOption = None,
    offline: OfflineOption = False,
    base_url: BaseUrlOption = None,
    children: ChildrenOption = None,
    *,
    fetching: Fetching,
) -> None:
    """Write the HTML report of a source, which is audited now, or of a site's latest audit."""
    from sitemap_ingest.api.auditing import ALL_MARTS, Options, run_audit
    from sitemap_ingest.api.report import report_sitemap
    from sitemap_ingest.report.published import site_report
    from sitemap_ingest.warehouse.home import Home
    from sitemap_orchestration.cli.output import destination
    from sitemap_orchestration.cli.terminal import Activity, say

    if sources and site is not None:
        raise SettingsError("A report is of a source or of a site in the warehouse. Leave out the source or --site.")
    if not sources:
        _refuse_audit_options(context)
    # Opened first, so that a wrong path is told before a long audit.
    with destination(output) as file, Activity() as activity:
        if sources:
            options = Options(
                mode=mode.value,
                ruleset=ruleset.value,
                robots=judging.robots_context(check_robots, robots, robots_token),
                pages=judging.page_inspection(inspect_pages),
                policy=fetching.policy(),
                limits=fetching.limits(),
                base_url=base_url,
                offline=offline,
                child_filter=child_filter(children),
                rules_dir=rules_dir,
            )
            audit = run_audit(open_sources(sources), options, ALL_MARTS, progress=activity.count)
            html = report_sitemap(audit, title=title)
        else:
            html = site_report(Home(home.absolute()), site, title)
        file.write(html.encode())
    if str(output) != "-":
        say(f"Wrote {output}.")


def _refuse_audit_options(context: typer.Context) -> None:
    for name in sorted(context.params.keys() - {"output", "site", "title", "home"}):
        if (given_by := context.get_parameter_source(name)) and given_by.name == "COMMANDLINE":
            option = f"--{name.replace('_', '-')}"
            raise SettingsError(f"{option} cannot change an audit in the warehouse. Leave it out, or name a source.")
