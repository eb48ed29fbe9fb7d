"""Print the check of one page, for a person or for a program."""

from __future__ import annotations

import json
from datetime import UTC, date, datetime
from pathlib import Path

from sitemap_cli.output.cells import one_line
from sitemap_cli.output.page.check import check_lines, finding_lines
from sitemap_cli.output.page.record import record_lines
from sitemap_cli.output.rows import destination, write_lines
from sitemap_ingest.api.page.checking import PageCheck
from sitemap_ingest.collect.memory import Row


def print_page(check: PageCheck, record: Row | None, site_id: str | None, form: str, output: Path | None) -> None:
    """Write the check and the home's record. `site_id` is the site whose settings were used."""
    findings = check.findings.to_pylist()
    with destination(output) as file:
        if form == "json":
            whole = check.page | {"site_id": site_id, "findings": findings, "record": record}
            file.write(f"{json.dumps(whole, indent=2, default=_iso)}\n".encode())
        else:
            write_lines(file, *check_lines(check.page, site_id), *finding_lines(check.page, findings))
            write_lines(file, *(record_lines(record, check.page) if record else ()))


def why_not_judged(page: Row) -> str | None:
    """Return an error message if no answer told anything about the page."""
    if page["is_judged"]:
        return None
    if not page["is_requested"]:
        cause = page["robots"]["error"] or "robots.txt disallows it for our crawler."
        advice = " Pass --ignore-robots if the site is yours." if page["robots"]["status"] else ""
        return one_line(f"The page was not fetched. {cause}{advice}")
    if page["is_catch_all"]:
        return (
            "The page could not be checked. It gives the same answer as the home page and as an address that does not "
            "exist, so either it is missing, or the site shows a notice or a login in place of its pages."
        )
    return one_line(f"The page could not be checked. {page['error'] or 'It was not read to its end.'}")


def _iso(value: date) -> str:
    return f"{value.astimezone(UTC):%Y-%m-%dT%H:%M:%S}Z" if isinstance(value, datetime) else value.isoformat()
