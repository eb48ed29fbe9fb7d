"""`sitemap-audit audit`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sitemap_cli.options.auditing import Judging
from sitemap_cli.options.fetching import Fetching, SourcesArgument
from sitemap_cli.options.groups import with_option_groups
from sitemap_cli.options.output import FORMAT_HELP, OutputOption, format_for


class AuditFormat(StrEnum):
    """How an audit is printed."""

    TABLE = "table"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"
    GITHUB = "github"


class FailOn(StrEnum):
    """The severities of findings, gravest first, and the choice of none."""

    FATAL = "fatal"
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    NEVER = "never"


@with_option_groups
def audit(
    sources: SourcesArgument,
    fail_on: Annotated[
        FailOn, typer.Option(case_sensitive=False, help="Exit 1 on a finding this grave or graver.")
    ] = FailOn.ERROR,
    form: Annotated[AuditFormat | None, typer.Option("--format", case_sensitive=False, help=FORMAT_HELP)] = None,
    output: OutputOption = None,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the audit in a folder, for `diff`.")] = None,
    *,
    judging: Judging,
    fetching: Fetching,
) -> None:
    """Audit sitemaps, sites, files or folders in one pass, storing nothing."""
    from sitemap_cli.output.audit import marts_to_print, print_audit
    from sitemap_ingest.api.auditing import ALL_MARTS

    chosen = format_for(form, output)
    result = judging.audit(sources, fetching, ALL_MARTS if save else marts_to_print(chosen))
    if save:
        result.save(save)
    print_audit(result, chosen, output, judging.left_unchecked())
    severities = list(FailOn)
    failing = severities[: severities.index(fail_on) + 1]
    if fail_on != FailOn.NEVER and set(failing) & set(result.findings["severity"].unique().to_pylist()):
        raise typer.Exit(1)
