"""Print each site's causes and its ten rules."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sitemap_cli.options.home import home_argument, in_home
from sitemap_cli.output.causes import extent_of, few_urls_of
from sitemap_cli.output.cells import one_line
from sitemap_cli.output.terminal import counted, printable, say
from sitemap_ingest.contracts.causes import STATUSES
from sitemap_ingest.contracts.findings import SEVERITIES
from sitemap_ingest.report.writing import INDEX, file_name
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published

_Row = dict[str, Any]

# With more sites than this, each gets one line.
_SITES_IN_FULL = 5
_CAUSES_IN_FULL = 10
_WIDTH_OF_A_LOG = 120
# By a cause's severity or a site's status.
_STYLES = {
    **dict.fromkeys(("fatal", "critical", "error"), "bold red"),
    **dict.fromkeys(("warning", "unknown"), "yellow"),
    "healthy": "green",
}
_STATUSES = {
    "pass": ("pass", "green"),
    "fail": ("FAIL", "bold red"),
    "unknown": ("unknown", "yellow"),
    "not_applicable": ("n/a", "dim"),
}
_QUERY = """
    with explained as (
        select site_id, rule_id, list(code order by rank) as codes
        from trigger_causes
        inner join causes using (site_id, cause_id)
        group by all
    )
    select
        trigger_summary.* replace (
            -- The cause of an outage is printed above the rules.
            if(
                trigger_summary.status = 'unknown' and outage_reason is not null and site_status.status = 'critical',
                'Not checked, because no sitemap could be read.',
                message
            ) as message
        ),
        explained.codes, site_status.status as site_status, sites.url,
        audits.distinct_url_count as url_count, audits.is_complete, coverage.rotation_advice
    from trigger_summary
    left join explained using (site_id, rule_id)
    inner join site_status on trigger_summary.site_id = site_status.site_id
    inner join sites on trigger_summary.site_id = sites.site_id
    inner join audits on trigger_summary.audit_id = audits.audit_id
    left join coverage on trigger_summary.audit_id = coverage.audit_id
    where list_contains(?, trigger_summary.site_id)
    order by trigger_summary.site_id, trigger_summary.rule_id
"""
_CAUSES = f"""
    select * exclude (first_seen_at) from causes
    where list_contains(?, site_id) and not is_ignored
    order by list_position({list(SEVERITIES)}, severity), rank, site_id
"""


def print_verdicts(home: Home, names: Sequence[str]) -> set[str]:
    """Print these sites' causes and rules, and return the severities of the rules that fail, in lower case."""
    if not names:
        return set()
    with open_published(home) as warehouse:
        rows = warehouse.sql(_QUERY, params=[list(names)]).to_arrow_table().to_pylist()
        causes = warehouse.sql(_CAUSES, params=[list(names)]).to_arrow_table().to_pylist()
    sites = [list(rules) for _, rules in groupby(rows, key=lambda row: row["site_id"])]
    console = Console(highlight=False, width=None if sys.stdout.isatty() else _WIDTH_OF_A_LOG)
    if len(sites) > _SITES_IN_FULL:
        console.print(*_causes(causes, in_brief=True), _overview(sites), sep="\n")
        console.print(_slow_rotations([rules[0] for rules in sites]), end="")
    else:
        for rules in sites:
            own = [cause for cause in causes if cause["site_id"] == rules[0]["site_id"]]
            console.print(_heading(rules[0]), *_causes(own, in_brief=False), _details(rules), sep="\n")
            console.print(_slow_rotations(rules[:1]), end="")
    return {row["severity"].lower() for row in rows if row["status"] == "fail"}


def sites_in_an_outage(home: Home, names: Sequence[str]) -> list[str]:
    """Return those of these sites whose latest audit could read no sitemap."""
    with open_published(home) as warehouse:
        rows = warehouse.sql("select site_id from site_status where outage_reason is not null order by 1").fetchall()
    return [site_id for (site_id,) in rows if site_id in names]


def print_next_steps(home: str, names: Sequence[str]) -> None:
    """Say where the results are."""
    option = home_argument(home)
    report = f"reports/{file_name(names[0]) if len(names) == 1 else INDEX}"
    say(f"Report:     {in_home(home, report)}")
    say(f"Warehouse:  {in_home(home, 'sitemaps.duckdb')}")
    say(f'Query it:   sitemap-audit sql{option} "select severity, title, url_count, pattern from causes order by rank"')


def _heading(site: _Row) -> Text:
    extent = counted(site["url_count"], "URL") + ("" if site["is_complete"] else ", incomplete audit")
    return Text.assemble("\n", (site["site_id"], "bold"), printable(f"  {site['url']}  {extent}  "), _status(site))


def _status(site: _Row) -> Text:
    return Text(STATUSES[site["site_status"]], _STYLES[site["site_status"]])


def _causes(causes: list[_Row], *, in_brief: bool) -> Iterator[RenderableType]:
    """Yield the worst causes and a count of the others. Nothing is yielded if all causes are notes."""
    faults = [cause for cause in causes if cause["severity"] != "info"]
    for cause in faults[:_CAUSES_IN_FULL]:
        yield Text.assemble(
            f"{cause['site_id']}  " if in_brief else "\n",
            (cause["severity"], _STYLES[cause["severity"]]),
            f"  {cause['code']}  ",
            (one_line(cause["title"]), "bold"),
            one_line(f" ({extent_of(cause)})"),
            *(f"  {one_line(url)}" for url in few_urls_of(cause) if in_brief),
        )
        if not in_brief:
            said = [word.rstrip(".,:") for word in cause["explanation"].split()]
            unsaid = (f"  {url}" for url in few_urls_of(cause) if url not in said)
            for line in filter(None, (cause["explanation"], *unsaid, cause["fix"] and f"Fix: {cause['fix']}")):
                yield Padding(Text(one_line(line), overflow="fold"), (0, 0, 0, 2), expand=False)
    if faults and (others := causes[min(len(faults), _CAUSES_IN_FULL) :]):
        notes = len(causes) - len(faults)
        counts = ((len(others) - notes, "more cause"), (notes, "note"))
        yield Text(f"\nThe report has {' and '.join(counted(count, noun) for count, noun in counts if count)}.")


def _slow_rotations(sites: list[_Row]) -> Text:
    """Return a line for each site whose pages wait long for their turn, or for the first few of them."""
    lines = [f"{site['site_id']}: {site['rotation_advice']}" for site in sites if site["rotation_advice"]]
    if others := lines[_SITES_IN_FULL:]:
        lines[_SITES_IN_FULL:] = [f"The same holds for {counted(len(others), 'more site')}: see the table `coverage`."]
    return Text("".join(f"{line}\n" for line in lines))


def _details(rules: list[_Row]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("#", justify="right", no_wrap=True)
    for title in ("Rule", "Severity", "Status"):
        table.add_column(title, no_wrap=True)
    table.add_column("Result", overflow="fold")
    # Rules that have no verdict for the same reason share a row, so that an outage is explained once.
    rows: dict[object, list[_Row]] = {}
    for rule in rules:
        has_verdict = rule["status"] in ("pass", "fail")
        rows.setdefault(rule["rule_id"] if has_verdict else (rule["status"], rule["message"]), []).append(rule)
    for alike in rows.values():
        cells = [(str(rule["rule_id"]), rule["rule_name"], rule["severity"].lower()) for rule in alike]
        label, style = _STATUSES[alike[0]["status"]]
        status = Text("\n".join([label] * len(alike)), style)
        table.add_row(*map("\n".join, zip(*cells, strict=True)), status, Text(printable(_result(alike))))
    return table


def _result(alike: list[_Row]) -> str:
    rule = alike[0]
    if rule["codes"]:
        return f"{rule['failed']:,} of {rule['checked']:,}, caused by {', '.join(dict.fromkeys(rule['codes']))}."
    return (f"These {len(alike)} rules: " if alike[1:] else "") + str(rule["message"])


def _overview(sites: list[list[_Row]]) -> Table:
    legend = ", ".join(f"{rule['rule_id']} {rule['rule_name']}" for rule in sites[0])
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, caption=legend, caption_justify="left")
    table.add_column("Site", overflow="fold")
    table.add_column("Status")
    table.add_column("URLs", justify="right", no_wrap=True)
    for rule in sites[0]:
        table.add_column(str(rule["rule_id"]), no_wrap=True)
    for rules in sites:
        verdicts = (Text(*_STATUSES[rule["status"]]) for rule in rules)
        table.add_row(rules[0]["site_id"], _status(rules[0]), f"{rules[0]['url_count']:,}", *verdicts)
    return table
