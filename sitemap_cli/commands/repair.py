"""`sitemap-audit repair`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sitemap_cli.options.auditing import Judging, refuse_audit_options
from sitemap_cli.options.fetching import Fetching, open_sources
from sitemap_cli.options.groups import with_option_groups
from sitemap_cli.options.home import DEFAULT_HOME, HomeOption
from sitemap_cli.output.terminal import Activity, counted, printable
from sitemap_ingest.errors import SettingsError

if TYPE_CHECKING:
    from sitemap_ingest.api.repair.repairing import Repair

_SOURCE_HELP = "A site, sitemap, file or folder, as for `audit`. Leave it out with --site."
_OUTPUT_HELP = "The folder for sitemap.xml and changes.csv."
_FORCE_HELP = "Write even if a sitemap may be missing, or over a fifth of the site's or the folder's URLs would go."


@with_option_groups
def repair(
    context: typer.Context,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help=_OUTPUT_HELP)],
    sources: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...", help=_SOURCE_HELP)] = None,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="Repair this site of the warehouse.")] = None,
    force: Annotated[bool, typer.Option("--force", help=_FORCE_HELP)] = False,
    home: HomeOption = DEFAULT_HOME,
    *,
    judging: Judging,
    fetching: Fetching,
) -> None:
    """Write the sitemap that a site should have, and a list of what changed."""
    from sitemap_ingest.api.repair.repairing import repair_source

    if bool(sources) == (site is not None):
        raise SettingsError("Name either a source, which is audited now, or a site in the warehouse with --site.")
    if str(output) == "-":
        raise SettingsError("A repair is several files, which stdout cannot take. Name a folder with --output.")
    with Activity() as activity:
        if site is None:
            options = judging.options(fetching)
            done = repair_source(open_sources(sources or []), output, options, force=force, progress=activity.count)
        else:
            from sitemap_ingest.api.repair.from_warehouse import repair_site
            from sitemap_ingest.storage.home import Home

            refuse_audit_options(context, allowed={"output", "site", "force", "home", "base_url"})
            activity.show("Judging")
            done = repair_site(
                Home.at(home), site, output, base_url=judging.base_url, force=force, progress=activity.count
            )
    can_check = site is None and not judging.offline and judging.inspect_pages != "all"
    typer.echo(printable(_summary(done, can_check=can_check)))


def _summary(done: Repair, *, can_check: bool) -> str:
    sitemap, *children = done.sitemaps
    index = f", an index of {counted(len(children), 'file')}" if children else ""
    lines = [f"Wrote {counted(done.url_count, 'URL')} to {sitemap}{index}."]
    if any(done.actions.values()):
        width = len(f"{max(done.actions.values()):,}")
        lines += ["", *(f"  {count:>{width},} {action}" for action, count in done.actions.items()), ""]
        lines.append(f"{done.changes} gives the reason for each.")
    else:
        lines.append("Nothing had to change.")
    if done.merged_count:
        lines.append(f"Replaced by a page that already has an entry: {counted(done.merged_count, 'URL')}.")
    if unchecked := done.url_count - done.checked_count:
        advice = " --inspect-pages all checks every page." if can_check else ""
        lines.append(f"Kept without a conclusive page check: {counted(unchecked, 'URL')}.{advice}")
    return "\n".join(lines)
