"""`sitemap-audit audit`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sitemap_orchestration.cli import audit_options as judging
from sitemap_orchestration.cli.fetch_options import (
    BaseUrlOption,
    ChildrenOption,
    Fetching,
    OfflineOption,
    SourcesArgument,
    child_filter,
    fetches,
    open_sources,
)
from sitemap_orchestration.cli.output_options import FORMAT_HELP, OutputOption, format_for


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


@fetches
def audit(
    sources: SourcesArgument,
    fail_on: Annotated[
        FailOn, typer.Option(case_sensitive=False, help="Exit 1 on a finding this grave or graver.")
    ] = FailOn.ERROR,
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
    form: Annotated[AuditFormat | None, typer.Option("--format", case_sensitive=False, help=FORMAT_HELP)] = None,
    output: OutputOption = None,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the audit in a folder, for `diff`.")] = None,
    *,
    fetching: Fetching,
) -> None:
    """Audit sitemaps, sites, files or folders in one pass, storing nothing."""
    from sitemap_ingest.api.auditing import ALL_MARTS, Options, run_audit
    from sitemap_orchestration.cli.audit_output import marts_to_print, print_audit
    from sitemap_orchestration.cli.terminal import Activity

    chosen = format_for(form, output)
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
    with Activity() as activity:
        marts = ALL_MARTS if save else marts_to_print(chosen)
        result = run_audit(open_sources(sources), options, marts, progress=activity.count)
    if save:
        result.save(save)
    print_audit(result, chosen, output)
    severities = list(FailOn)
    failing = severities[: severities.index(fail_on) + 1]
    if fail_on != FailOn.NEVER and set(failing) & set(result.findings["severity"].unique().to_pylist()):
        raise typer.Exit(1)
