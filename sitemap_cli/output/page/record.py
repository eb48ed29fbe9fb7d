"""What the warehouse knows of a page, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from sitemap_cli.output.page.fields import field, shortened
from sitemap_cli.output.terminal import counted
from sitemap_ingest.collect.memory import Row
from sitemap_ingest.contracts.bundled import project_var

_SHOWN = 5
# A lastmod that moves every day would otherwise hide the one change of state.
_CHANGES_OF_A_FIELD = 3
_LONGEST_VALUE = 100


def record_lines(record: Row, page: Row) -> Iterator[str]:
    """Yield the lines. What the site has no data for, such as logs, is left out."""
    subject = "" if record["url_key"] == page["url_key"] else f" about {record['url_key']}"
    audit = f", last audited {_time(record['audited_at'])} UTC" if record["audited_at"] else ""
    yield from ("", f"From the warehouse{subject} (site {record['site_id']}{audit}):")
    if record["checked_at"]:
        yield from field("Last check", f"{_time(record['checked_at'])}  {record['page_state']}")
    unlisted = "no sitemap" if record["is_complete"] else "no sitemap that could be read"
    yield from field("Listed in", *_first([each["url"] for each in record["sitemaps"]]) or [unlisted])
    if record["has_links"]:
        yield from field("Linked from", *_first([each["url"] for each in record["linked_from"]]) or ["no fetched page"])
    if record["has_logs"]:
        yield from field("Crawlers", *_first([*map(_visits, record["crawler_visits"])]) or ["none in the logs"])
    if record["clicks"] is not None:
        impressions = "" if record["impressions"] is None else f" from {counted(record['impressions'], 'impression')}"
        days = project_var("funnel_days")
        yield from field("Clicks", f"{record['clicks']:,}{impressions}, in Search Console's last {days} days")
    yield from field("Google", record["index_state"])
    yield from field("Findings", *_first([*map(_episode, record["finding_history"])]))
    yield from field("History", *_changes(record["history"]))


def _first(lines: list[str]) -> list[str]:
    return [*lines[:_SHOWN], *_more(len(lines[_SHOWN:]))]


def _more(count: int) -> list[str]:
    return [f"... and {count:,} more. --format json lists all."] if count else []


def _visits(visits: Row) -> str:
    statuses = " and ".join(map(str, visits["last_statuses"]))
    requests = f"{counted(visits['requests'], 'request')} since {visits['first_day']}"
    return f"{visits['crawler']}: {requests}, last on {visits['last_day']}{statuses and f' ({statuses})'}"


def _episode(finding: Row) -> str:
    end = f"{finding['resolution'] or 'resolved'} {_time(finding['resolved_at'])}" if finding["resolved_at"] else None
    state = end or finding["state"].replace("_", " ")
    ignored = ", ignored" if finding["is_ignored"] else ""
    return f"{_time(finding['first_seen_at'])}  {finding['severity']} {finding['code']}, {state}{ignored}"


def _changes(changes: Sequence[Row]) -> list[str]:
    lines, seen = [], Counter[str]()
    for change in changes:
        seen[change["field"]] += 1
        if seen[change["field"]] <= _CHANGES_OF_A_FIELD:
            old, new = (shortened(change[name] or "", _LONGEST_VALUE) for name in ("old_value", "new_value"))
            lines.append(f"{_time(change['changed_at'])}  {change['field']}: {old and f'{old} -> '}{new or 'none'}")
    return [*lines, *_more(len(changes) - len(lines))]


def _time(instant: datetime) -> str:
    return f"{instant.astimezone(UTC):%Y-%m-%d %H:%M}"
