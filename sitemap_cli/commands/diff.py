"""`sitemap-audit diff`."""

from pathlib import Path
from typing import Annotated

import typer

from sitemap_cli.options.home import DEFAULT_HOME, HomeOption
from sitemap_cli.options.mapping import MapOption, origin_map
from sitemap_cli.options.output import FormatOption, OutputOption, format_for, refuse_overwriting
from sitemap_ingest.errors import SettingsError


def diff(
    old: Annotated[Path | None, typer.Argument(metavar="OLD", help="A folder from `audit --save`.")] = None,
    new: Annotated[Path | None, typer.Argument(metavar="NEW", help="A later one.")] = None,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="Compare this site's last two audits.")] = None,
    mapped: MapOption = None,
    home: HomeOption = DEFAULT_HOME,
    form: FormatOption = None,
    output: OutputOption = None,
) -> None:
    """Compare two saved audits, or a site's last two. Exits 1 if anything changed."""
    from sitemap_cli.output.changes import between_audits, change_lines, of_site
    from sitemap_cli.output.rows import destination, write_lines, write_rows
    from sitemap_ingest.api.results import Audit
    from sitemap_ingest.storage.home import Home

    chosen = format_for(form, output)
    refuse_overwriting([output], [old, new, Home.at(home).warehouse])
    if site and mapped:
        raise SettingsError("--map compares two saved audits. Name two folders from `audit --save DIR`, and no site.")
    if site and not old:
        changes = of_site(Home.at(home), site)
    elif old and new and not site:
        changes = between_audits(Audit.load(old), Audit.load(new), origin_map(mapped))
    else:
        raise SettingsError("Name two folders from `audit --save DIR`, or one site with --site NAME.")
    with destination(output) as file:
        if chosen == "table":
            write_lines(file, *change_lines(changes))
        else:
            write_rows(file, changes, chosen)
    if changes.num_rows:
        raise typer.Exit(1)
