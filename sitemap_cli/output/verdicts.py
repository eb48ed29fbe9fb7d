"""Print the ten rules for each site."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sitemap_cli.options.home import DEFAULT_HOME
from sitemap_cli.output.terminal import counted, printable, say
from sitemap_ingest.report.writing import file_name
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published

_Row = dict[str, Any]

# With more sites than this, each gets one line.
_SITES_IN_FULL = 5
_WIDTH_OF_A_LOG = 120
_STATUSES = {
    "pass": ("pass", "green"),
    "fail": ("FAIL", "bold red"),
    "unknown": ("unknown", "yellow"),
    "not_applicable": ("n/a", "dim"),
}
_QUERY = """
    select trigger_summary.*, sites.url, audits.url_count, audits.is_complete
    from trigger_summary
    inner join sites on trigger_summary.site_id = sites.site_id
    inner join audits on trigger_summary.audit_id = audits.audit_id
    where list_contains(?, trigger_summary.site_id)
    order by trigger_summary.site_id, trigger_summary.rule_id
"""


def print_verdicts(home: Home, names: Sequence[str]) -> set[str]:
    """Print the rules of these sites, and return the severities of those that fail, in lower case."""
    if not names:
        return set()
    with open_published(home) as warehouse:
        rows = warehouse.sql(_QUERY, params=[list(names)]).to_arrow_table().to_pylist()
    sites = [list(rules) for _, rules in groupby(rows, key=lambda row: row["site_id"])]
    console = Console(highlight=False, width=None if sys.stdout.isatty() else _WIDTH_OF_A_LOG)
    if len(sites) > _SITES_IN_FULL:
        console.print(_overview(sites))
    else:
        for rules in sites:
            console.print(_heading(rules[0]), _details(rules))
    return {row["severity"].lower() for row in rows if row["status"] == "fail"}


def print_next_steps(home: Path, names: Sequence[str]) -> None:
    """Say where the results are."""
    option = "" if home == DEFAULT_HOME else f" --home {shlex.quote(str(home))}"
    report = home / "reports" / "index.html"
    if len(names) == 1 and (own := report.with_name(file_name(names[0]))).exists():
        report = own
    say(f"Report:     {report}")
    say(f"Warehouse:  {home / 'sitemaps.duckdb'}")
    say(f'Query it:   sitemap-audit sql{option} "select rule_id, subject, message from trigger_findings"')


def _heading(site: _Row) -> Text:
    extent = counted(site["url_count"], "URL") + ("" if site["is_complete"] else ", incomplete audit")
    return Text.assemble("\n", (site["site_id"], "bold"), printable(f"  {site['url']}  {extent}"))


def _details(rules: list[_Row]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("#", justify="right", no_wrap=True)
    for title in ("Rule", "Severity", "Status"):
        table.add_column(title, no_wrap=True)
    table.add_column("Result", overflow="fold")
    for rule in rules:
        status = Text(*_STATUSES[rule["status"]])
        table.add_row(
            str(rule["rule_id"]), rule["rule_name"], rule["severity"].lower(), status, Text(printable(rule["message"]))
        )
    return table


def _overview(sites: list[list[_Row]]) -> Table:
    legend = ", ".join(f"{rule['rule_id']} {rule['rule_name']}" for rule in sites[0])
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, caption=legend, caption_justify="left")
    table.add_column("Site", overflow="fold")
    table.add_column("URLs", justify="right", no_wrap=True)
    for rule in sites[0]:
        table.add_column(str(rule["rule_id"]), no_wrap=True)
    for rules in sites:
        table.add_row(
            rules[0]["site_id"], f"{rules[0]['url_count']:,}", *(Text(*_STATUSES[rule["status"]]) for rule in rules)
        )
    return table
