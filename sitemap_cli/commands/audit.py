"""`sitemap-audit audit`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

import typer

from sitemap_cli import COULD_NOT_RUN
from sitemap_cli.options.auditing import Judging, rule_files
from sitemap_cli.options.fetching import Fetching, SourcesArgument, open_sources
from sitemap_cli.options.gating import Gating
from sitemap_cli.options.groups import with_option_groups
from sitemap_cli.options.output import FORMAT_HELP, Format, OutputOption, format_for, refuse_overwriting

AuditFormat = Literal[Format, "github", "sarif", "junit", "markdown"]

_BY_ENDING = {".sarif": "sarif", ".sarif.json": "sarif", ".xml": "junit", ".md": "markdown"}
_ALSO_HELP = "Write this file too, in the format of its ending, such as .sarif, .md or .xml. Repeatable."


@with_option_groups
def audit(
    sources: SourcesArgument,
    form: Annotated[AuditFormat | None, typer.Option("--format", case_sensitive=False, help=FORMAT_HELP)] = None,
    output: OutputOption = None,
    also: Annotated[list[Path] | None, typer.Option(metavar="FILE", help=_ALSO_HELP)] = None,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the audit in a folder, for `diff`.")] = None,
    *,
    gating: Gating,
    judging: Judging,
    fetching: Fetching,
) -> None:
    """Audit sitemaps, sites, files or folders in one pass, storing nothing."""
    from sitemap_cli.output.audit import print_audit, update_baseline
    from sitemap_cli.output.audit.outcome import Outcome
    from sitemap_cli.output.terminal import Activity
    from sitemap_ingest.api.auditing import open_audit
    from sitemap_ingest.api.gate import Gate
    from sitemap_ingest.api.open_audit import ALL_MARTS
    from sitemap_ingest.api.saved import files_to_save

    outputs = [(_format_for(form, output), output), *((_format_for(None, path), path) for path in also or ())]
    settings, baseline = gating.settings(judging.options(fetching)), gating.read_baseline()
    used = [*sources, gating.baseline, gating.config_file, *rule_files(settings.options.get("rules_dir"))]
    refuse_overwriting([output, *(also or ())], [*used, *(files_to_save(save, ALL_MARTS) if save else ())])
    activity = Activity()
    with (
        activity,
        open_audit(
            open_sources(sources),
            settings.options | {"key_pages": settings.key_pages},
            ignore=settings.ignore,
            severity=settings.severity,
            hosts=settings.hosts,
            live_url=settings.live_url,
            keeps_urls=bool(save) or any(chosen == "json" for chosen, _ in outputs),
            progress=activity.count,
        ) as result,
    ):
        activity.show("Judging")
        failing = frozenset() if gating.update_baseline else gating.failing
        prints_triggers = any(chosen in ("table", "json") for chosen, _ in outputs) and baseline is None
        with result.preparing_triggers() if prints_triggers else nullcontext():
            outcome = Outcome(Gate(result, baseline), failing, judging.left_unchecked())
        if save:
            result.save(save)
        activity.stop()
        print_audit(outcome, outputs)
        if gating.update_baseline and gating.baseline:
            update_baseline(outcome, gating.baseline)
    if outcome.fails or outcome.obstacle:
        raise typer.Exit(1 if outcome.fails else COULD_NOT_RUN)


def _format_for(form: AuditFormat | None, output: Path | None) -> str:
    name = output.name.lower() if output and not form else ""
    return next((own for ending, own in _BY_ENDING.items() if name.endswith(ending)), None) or format_for(form, output)
