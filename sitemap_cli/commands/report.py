"""`sitemap-audit report`."""

from pathlib import Path
from typing import Annotated

import typer

from sitemap_cli.options.auditing import Judging, refuse_audit_options, rule_files
from sitemap_cli.options.fetching import Fetching, open_sources
from sitemap_cli.options.groups import with_option_groups
from sitemap_cli.options.home import DEFAULT_HOME, HomeOption
from sitemap_cli.options.output import refuse_overwriting
from sitemap_ingest.errors import SettingsError, SourceError

_SOURCE_HELP = "A site, sitemap, file or folder, as for `audit`. Leave it out to report on a site in the warehouse."


@with_option_groups
def report(
    context: typer.Context,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write, or - for stdout.")],
    sources: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...", help=_SOURCE_HELP)] = None,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="A site in the warehouse.")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The report's title and heading.")] = None,
    home: HomeOption = DEFAULT_HOME,
    *,
    judging: Judging,
    fetching: Fetching,
) -> None:
    """Write the HTML report of a source, which is audited now, or of a site's latest audit."""
    from sitemap_cli.output.problems import why_no_page_was_checked
    from sitemap_cli.output.rows import destination
    from sitemap_cli.output.terminal import Activity, say
    from sitemap_ingest.api.auditing import open_audit
    from sitemap_ingest.api.report import report_sitemap
    from sitemap_ingest.report.writing import site_report
    from sitemap_ingest.storage.home import Home

    if sources and site is not None:
        raise SettingsError("A report is of a source or of a site in the warehouse. Leave out the source or --site.")
    if not sources:
        refuse_audit_options(context, allowed={"output", "site", "title", "home"})
    refuse_overwriting([output], [*(sources or ()), Home.at(home).warehouse, *rule_files(judging.rules_dir)])
    obstacle = None
    # The file is opened first, so that a wrong path is reported before a long audit.
    with destination(output) as file:
        if sources:
            with (
                Activity() as activity,
                open_audit(open_sources(sources), judging.options(fetching), progress=activity.count) as audit,
            ):
                result, obstacle = audit.result(activity.count), why_no_page_was_checked(audit)
            html = report_sitemap(result, title=title)
        else:
            html = site_report(Home.at(home), site, title)
        file.write(html.encode())
    if str(output) != "-":
        say(f"Wrote {output}.")
    if obstacle:
        raise SourceError(obstacle)
