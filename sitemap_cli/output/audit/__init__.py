"""Print a one-shot audit: for a person, for a program, or for a CI system."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from sitemap_cli.output.audit.github import annotation_lines
from sitemap_cli.output.audit.junit import junit_report
from sitemap_cli.output.audit.markdown import markdown_lines
from sitemap_cli.output.audit.outcome import Outcome
from sitemap_cli.output.audit.sarif import sarif_log
from sitemap_cli.output.audit.text import text_lines
from sitemap_cli.output.problems import warn_of
from sitemap_cli.output.rows import destination, write_lines, write_rows
from sitemap_cli.output.terminal import counted, say
from sitemap_ingest.api.tables import PUBLIC_TABLES
from sitemap_ingest.errors import SourceError

_LINES = {"table": text_lines, "github": annotation_lines, "markdown": markdown_lines}
_DOCUMENTS = {"sarif": sarif_log, "junit": junit_report}


def print_audit(outcome: Outcome, outputs: Sequence[tuple[str, Path | None]]) -> None:
    """Write each format to its file or to stdout. If that shows no summary to a person, stderr gets one."""
    for form, output in outputs:
        with destination(output) as file:
            _write(file, outcome, form)
    form, output = outputs[0]
    # If no file was found, a finding already says so, and the problems would only repeat it.
    if form != "json" and outcome.file_count + outcome.unread_count:
        warn_of(outcome.untold_problems())
    if form not in ("json", "table") or output or (form == "json" and outcome.leaves_out_findings):
        say("\n".join(outcome.summary))
    for note in outcome.notes:
        say(f"Note: {note}")
    if outcome.obstacle:
        say(f"Error: {outcome.obstacle}")


def update_baseline(outcome: Outcome, path: Path) -> None:
    """Write the baseline, unless the audit read nothing: that baseline would let every later outage pass."""
    if outcome.gate.has_blanket:
        raise SourceError(f"The site gave one answer for all pages, so {path} was not written. Correct that first.")
    if outcome.obstacle or not outcome.file_count:
        cause = "The audit is incomplete" if outcome.file_count else "No sitemap was read"
        raise SourceError(f"{cause}, so {path} was not written. Correct that first.")
    say(f"Wrote {counted(outcome.gate.update_baseline(path), 'known finding')} to {path}.")
    if outages := outcome.gate.outages:
        say(f"Left out {counted(outages, 'sitemap')} that could not be reached. Update again once the site answers.")


def _write(file: BinaryIO, outcome: Outcome, form: str) -> None:
    if form in _LINES:
        write_lines(file, *_LINES[form](outcome))
    elif form in _DOCUMENTS:
        file.write(_DOCUMENTS[form](outcome))
    elif form == "json":
        for number, name in enumerate(PUBLIC_TABLES):
            file.write(f'{"," if number else "{"}"{name}": '.encode())
            write_rows(file, outcome.gate.batches(name), form)
        file.write(b"}\n")
    else:
        write_rows(file, outcome.gate.batches("findings", *(["url"] if form == "csv" else [])), form)
