"""Print a one-shot audit: for a person, for a program, or as annotations for GitHub Actions."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_cli.output.problems import warn_of
from sitemap_cli.output.rows import destination, write_lines, write_rows
from sitemap_cli.output.terminal import counted, printable, say
from sitemap_ingest.api.auditing import PUBLIC_MARTS
from sitemap_ingest.api.results import Audit, marts_of
from sitemap_ingest.api.tables import PUBLIC_TABLES
from sitemap_ingest.contracts.findings import SEVERITIES

_Row = dict[str, Any]

_EXAMPLES_PER_CODE = 5
# GitHub itself shows no more than this many in a job.
_ANNOTATIONS_PER_CODE = 50
_LAYERS_OF_READING = ("fetch", "discovery", "classification", "decompression", "index-expansion")
# In the other layers a message holds its evidence, in words of its own.
_LAYERS_THAT_QUOTE = ("schema", "robots")
_LONGEST_QUOTE = 160
_LEVELS = {"fatal": "error", "error": "error", "warning": "warning", "info": "notice"}
_NOUNS = {"fatal": "fatal finding", "error": "error", "warning": "warning", "info": "note"}


def marts_to_print(form: str) -> list[str]:
    """Return the marts that a format needs, since each one costs time."""
    unneeded = {"json": (), "table": ("urls", "tree")}.get(form, ("urls", "tree", "trigger_summary"))
    return [name for name in PUBLIC_MARTS if name not in unneeded]


def print_audit(audit: Audit, form: str, output: Path | None, unchecked: list[str]) -> None:
    """Print all tables as JSON, or else the findings. `unchecked` names the checks that were not asked for."""
    summary = list(_summary(audit, unchecked))
    with destination(output) as file:
        if form == "json":
            _write_json(file, audit)
        elif form == "table":
            write_lines(file, *_findings(audit), *_failing_rules(audit), *summary)
        elif form == "github":
            write_lines(file, *_annotations(audit))
        else:
            write_rows(file, audit.findings, form)
    # Where nothing was found, one finding has said all that there is to say.
    if form != "json" and audit.sources.num_rows:
        warn_of(_untold(audit))
    if form not in ("json", "table") or output:
        say("\n".join(summary))


def _untold(audit: Audit) -> list[_Row]:
    """Return the problems that no finding repeats."""
    about_files = audit.findings.filter(pc.is_in(audit.findings["layer"], pa.array(_LAYERS_OF_READING)))
    told = " ".join(about_files["message"].unique().to_pylist())
    return [problem for problem in audit.problems.to_pylist() if problem["message"] not in told]


def _write_json(file: BinaryIO, audit: Audit) -> None:
    for number, name in enumerate(PUBLIC_TABLES):
        file.write(f'{"," if number else "{"}"{name}": '.encode())
        write_rows(file, getattr(audit, name), "json")
    file.write(b"}\n")


def _by_code(audit: Audit, examples: int) -> Iterator[tuple[int, list[_Row]]]:
    """Yield each code's count and its first findings, the gravest codes first."""
    files = {source["sitemap_id"]: source for source in marts_of(audit)["sources"].to_pylist()}
    findings = marts_of(audit)["findings"]
    # There can be millions of findings, so only their places are filtered and sorted.
    places = pa.table(
        {
            "number": pa.arange(0, findings.num_rows),
            "file": pc.index_in(findings["sitemap_id"], pa.array(files, pa.string())),
            "line": pc.struct_field(findings["evidence"], "line"),
        }
    )
    for severity in SEVERITIES:
        has_severity = pc.equal(findings["severity"], severity)
        for code in findings["code"].filter(has_severity).unique():
            found = places.filter(pc.and_(has_severity, pc.equal(findings["code"], code)))
            numbers = found.sort_by([("file", "ascending"), ("line", "ascending")])["number"][:examples].to_pylist()
            rows = [findings.slice(number, 1).to_pylist()[0] for number in numbers]
            yield found.num_rows, [row | _place(row, files) for row in rows]


def _place(finding: _Row, files: dict[str, _Row]) -> _Row:
    """A line is of use only with the file that it counts in, and that of a robots finding is in robots.txt."""
    file = files.get(finding["sitemap_id"])
    has_line = file and finding["layer"] != "robots"
    return {
        "file": file["final_url"] if file else finding["url"],
        "line": finding["evidence"]["line"] if has_line else None,
        "is_plain_file": file and file["status"] is None and os.path.isfile(file["final_url"]),  # noqa: PTH113
    }


def _placed(finding: _Row, separator: str) -> str:
    """Return the message after its file and line, unless it opens with them."""
    place = f"{finding['file']}:{finding['line']}" if finding["line"] else finding["file"]
    message = _message(finding)
    return message if message.startswith(f"{place} ") else f"{place}{separator}{message}"


def _message(finding: _Row) -> str:
    """Name the page and quote the evidence too, unless the message or the place does."""
    url, message, excerpt = finding["url"], str(finding["message"]), finding["evidence"]["excerpt"]
    if url not in message and url != finding["file"]:
        message = f"{url}: {message}"
    if finding["layer"] in _LAYERS_THAT_QUOTE and excerpt and excerpt not in message:
        message += f" Found: {excerpt[:_LONGEST_QUOTE]}{'…' if excerpt[_LONGEST_QUOTE:] else ''}"
    return message


def _findings(audit: Audit) -> Iterator[str]:
    for count, examples in _by_code(audit, _EXAMPLES_PER_CODE):
        first = examples[0]
        yield f"{first['severity']}  {first['code']}" + (f"  ({count:,})" if count > 1 else "")
        yield from (f"  {_placed(finding, '  ')}" for finding in examples)
        if count > len(examples):
            yield f"  ... and {count - len(examples):,} more. --format csv lists all."
        if first["remediation_hint"]:
            yield f"  Fix: {first['remediation_hint']}"
        yield ""


def _failing_rules(audit: Audit) -> Iterator[str]:
    failing = [rule for rule in audit.triggers.to_pylist() if rule["status"] == "fail"]
    for rule in failing:
        message = rule["message"].replace(" in trigger_findings", " like it")  # A one-shot audit has no such table.
        yield f"Rule {rule['rule_id']} fails ({rule['rule_name']}, {rule['severity'].lower()}): {message}"
    if failing:
        yield ""


def _summary(audit: Audit, unchecked: list[str]) -> Iterator[str]:
    if unchecked and audit.url_count:
        yield f"Not checked: {' and '.join(unchecked)}."
    for pages in audit.coverage.to_pylist():
        caps = f", and stopped at {', '.join(pages['caps_hit'])}" if pages["caps_hit"] else ""
        yield f"Inspected {pages['attempted']:,} of {counted(pages['deduplicated'], 'page')}{caps}."
    counts = Counter({row["values"]: row["counts"] for row in pc.value_counts(audit.findings["severity"]).to_pylist()})
    found = ", ".join(counted(counts[severity], _NOUNS[severity]) for severity in SEVERITIES if counts[severity])
    unread = audit.sources.num_rows - audit.sources["error_class"].null_count
    extent = f"{counted(audit.url_count, 'URL')} in {counted(audit.sources.num_rows - unread, 'file')}"
    yield f"Read {extent}{f' ({unread:,} more not read)' if unread else ''}: {found or 'no findings'}."


def _annotations(audit: Audit) -> Iterator[str]:
    for count, examples in _by_code(audit, _ANNOTATIONS_PER_CODE):
        yield from map(_annotation, examples)
        if count > len(examples):
            rest = f"{count - len(examples):,} more findings have this code. --format csv lists all."
            yield _command("notice", {"title": examples[0]["code"]}, rest)


def _annotation(finding: _Row) -> str:
    properties = {"title": finding["code"]}
    hint = f"\n{finding['remediation_hint']}" if finding["remediation_hint"] else ""
    if not finding["is_plain_file"]:
        return _command(_LEVELS[finding["severity"]], properties, _placed(finding, ": ") + hint)
    path, root = Path(finding["file"]).absolute(), os.environ.get("GITHUB_WORKSPACE") or Path.cwd()
    properties["file"] = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
    if finding["line"]:
        properties |= {"line": finding["line"], "col": finding["evidence"]["column"]}
    return _command(_LEVELS[finding["severity"]], properties, _message(finding) + hint)


def _command(level: str, properties: _Row, message: str) -> str:
    """Escape as the runner expects, so that a site's text can neither end the command nor start another."""
    escaped = (
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value
    )
    return f"::{level} {','.join(escaped)}::{_escaped(message)}"


def _escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
