"""How an audit came out, in the words and numbers that all formats share."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sitemap_cli.output.audit.named_pages import named_pages
from sitemap_cli.output.causes import extent_of
from sitemap_cli.output.problems import why_no_page_was_checked, why_no_page_was_judged, why_no_url_was_matched
from sitemap_cli.output.terminal import counted
from sitemap_ingest.api.gate import Gate
from sitemap_ingest.collect.sitemaps.listing import subject_ref
from sitemap_ingest.contracts.findings import SEVERITIES

Row = dict[str, Any]

# Messages of these layers do not quote their evidence, so it is appended to them.
_LAYERS_THAT_QUOTE = ("schema", "robots")
_LONGEST_QUOTE = 160
_NOUNS = {"fatal": "fatal finding", "error": "error", "warning": "warning", "info": "note"}


class Outcome:
    """A gate, the severities that fail it, and the checks that were not asked for."""

    def __init__(self, gate: Gate, failing: frozenset[str], unchecked: Sequence[str]) -> None:
        self.gate = gate
        self.failing = failing
        self.fails = not failing.isdisjoint(gate.counts)
        self._robots_obstacle = why_no_page_was_checked(gate.audit)
        self.obstacle = self._robots_obstacle
        if not (self.obstacle or self.fails):
            self.obstacle = why_no_page_was_judged(gate.audit) or why_no_url_was_matched(gate.audit)
        pages = named_pages(gate.audit)
        self.notes = [page.advice for page in pages if self.obstacle or self.fails or not page.is_missed]
        if not (self.obstacle or self.fails):
            self.obstacle = "\n".join(page.advice for page in pages if page.is_missed) or None
        errors = gate.audit.table("sources", ["error_class"])["error_class"]
        self.file_count, self.unread_count = errors.null_count, len(errors) - errors.null_count
        self.leaves_out_findings = bool(gate.ignored or gate.baseline)
        self.summary = [*self._coverage(unchecked), *self._accepted(), self._totals()]

    def extent(self, cause: Row) -> str:
        """Return a cause's size and pattern, and how much of it is new."""
        new = f"; {counted(cause['counts'].total(), 'new finding')}" if self.gate.baseline else ""
        return extent_of(cause) + new

    def examples(self, causes: Sequence[Row], most: int) -> Iterator[tuple[Row, list[Row], int]]:
        """Yield each cause with its first findings, and the number of the others."""
        examples = self.gate.examples({cause["cause_id"]: most for cause in causes})
        for cause in causes:
            first = examples[cause["cause_id"]]
            yield cause, first, cause["counts"].total() - len(first)

    def failing_rules(self, shown: Sequence[Row]) -> dict[str | None, list[str]]:
        """Return a sentence for each failing rule, by the id of its first cause in `shown`, or else by None."""
        sentences: dict[str | None, list[str]] = defaultdict(list)
        audit = self.gate.audit
        # The ten trigger rules ignore the baseline, so they would report known faults again.
        rules = [] if self.gate.baseline else audit.table("trigger_summary").to_pylist()
        failing = [rule for rule in rules if rule["status"] == "fail"]
        links = audit.table("trigger_causes").to_pylist() if failing and shown else []
        for rule in failing:
            name = f"Rule {rule['rule_id']} fails ({rule['rule_name']}, {rule['severity'].lower()})"
            own = {link["cause_id"] for link in links if link["rule_id"] == rule["rule_id"]}
            if first := next((cause["cause_id"] for cause in shown if cause["cause_id"] in own), None):
                others = f" and {counted(len(own) - 1, 'other cause')}" if len(own) > 1 else ""
                sentences[first].append(f"{name} because of this{others}.")
            else:
                sentences[None].append(f"{name}: {self._first_failure(rule)}")
        return sentences

    def untold_problems(self) -> list[Row]:
        """Return the problems that no finding repeats. Each unread file has a finding, unless it was filtered out."""
        audit = self.gate.audit
        unread = audit.rows("select requested_url from raw.sources where error_class <> 'filtered'")
        told = {subject_ref(source["requested_url"]) for source in unread}
        return [problem for problem in audit.table("problems").to_pylist() if problem["subject_ref"] not in told]

    def _first_failure(self, rule: Row) -> str:
        """The rule's own message would point to `trigger_findings`, which a one-shot audit does not show."""
        audit = self.gate.audit
        [first] = audit.rows(f"""
            select subject, message, count(*) over () - 1 as others from {audit.models.create("trigger_findings")}
            where rule_id = {rule["rule_id"]} order by subject, message limit 1
        """)
        text = (
            first["message"]
            if first["subject"] == audit.plan.site_url
            else _after(first["subject"], ": ", first["message"])
        )
        others = first["others"] and f"{first['others']:,} more like it."
        return " ".join(filter(None, (text, others, rule["ignored"] and f"The settings ignore {rule['ignored']:,}.")))

    def _coverage(self, unchecked: Sequence[str]) -> Iterator[str]:
        audit = self.gate.audit
        if unchecked and audit.url_count:
            yield f"Not checked: {' and '.join(unchecked)}."
        for pages in audit.models.table("stg_coverage").to_pylist() if audit.plan.pages else ():
            caps = f", and stopped at {', '.join(pages['caps_hit'])}" if pages["caps_hit"] else ""
            [listed] = audit.rows("select count(*) as count from raw.pages where selection in ('panel', 'rotation')")
            others = (
                f", and {more:,} more that they or the settings name"
                if (more := pages["attempted"] - listed["count"])
                else ""
            )
            yield f"Inspected {listed['count']:,} of {counted(pages['deduplicated'], 'page')}{others}{caps}."
            if pages["kept_out"] and not self._robots_obstacle:
                yield f"robots.txt keeps our crawler from {pages['kept_out']:,} more (--ignore-robots)."

    def _accepted(self) -> Iterator[str]:
        if self.gate.ignored:
            yield f"Ignored: {counted(self.gate.ignored, 'finding')}."
        if baseline := self.gate.baseline:
            if baseline.uncounted:
                lines = counted(baseline.uncounted, "line")
                yield f"The baseline has {lines} without a count of faults. --update-baseline adds the counts."
            unchecked = f", {baseline.unchecked:,} not checked this time" if baseline.unchecked else ""
            yield f"Baseline: {counted(baseline.known, 'known finding')}, {baseline.gone:,} gone{unchecked}."

    def _totals(self) -> str:
        gate, new = self.gate, "new " if self.gate.baseline else ""
        found = [counted(gate.counts[level], new + _NOUNS[level]) for level in SEVERITIES if gate.counts[level]]
        result = f"{', '.join(found)}, from {counted(len(gate.causes), 'cause')}" if found else f"no {new}findings"
        unread = f" ({self.unread_count:,} more not read)" if self.unread_count else ""
        return f"Read {counted(gate.audit.url_count, 'URL')} in {counted(self.file_count, 'file')}{unread}: {result}."


def placed(finding: Row, separator: str) -> str:
    """Return a finding's message after its file and line, unless it opens with them."""
    place = f"{finding['file']}:{finding['line']}" if finding["line"] else finding["file"]
    return _after(place, separator, message_of(finding))


def _after(place: str, separator: str, message: str) -> str:
    return message if message.startswith(f"{place} ") else f"{place}{separator}{message}"


def message_of(finding: Row) -> str:
    """Return a finding's message, with its page and evidence added where it does not already show them."""
    url, message, excerpt = finding["url"], str(finding["message"]), finding["evidence"]["excerpt"]
    if url not in message and url != finding["file"]:
        message = f"{url}: {message}"
    if finding["layer"] in _LAYERS_THAT_QUOTE and excerpt and excerpt not in message:
        message += f" Found: {excerpt[:_LONGEST_QUOTE]}{'…' if excerpt[_LONGEST_QUOTE:] else ''}"
    return message


def checkout_path(finding: Row) -> Path | None:
    """Return a finding's local file, relative to the checkout if it is inside it. None if it is not a local file."""
    if not finding["is_local"] or not os.path.isfile(finding["file"]):  # noqa: PTH113 (Path's can raise)
        return None
    path, root = Path(os.path.abspath(finding["file"])), os.environ.get("GITHUB_WORKSPACE") or Path.cwd()  # noqa: PTH100
    return path.relative_to(root) if path.is_relative_to(root) else path


def and_more(count: int) -> str:
    """Return the line that ends a list of examples."""
    return f"... and {counted(count, 'more finding')}. --format csv lists all."
