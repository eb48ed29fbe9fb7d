"""An audit for a person at a terminal: its causes, worst first, and the summary."""

from __future__ import annotations

from collections.abc import Iterator

from sitemap_cli.output.audit.outcome import Outcome, Row, and_more, placed
from sitemap_cli.output.causes import few_urls_of
from sitemap_cli.output.terminal import counted

_CAUSES_IN_FULL = 20
_CAUSES_IN_BRIEF = 50
_EXAMPLES = 3


def text_lines(outcome: Outcome) -> Iterator[str]:
    """Yield the lines. A cause that is only a note gets a single line, unless notes fail the audit."""
    causes = outcome.gate.causes
    in_full = [cause for cause in causes if cause["severity"] != "info" or "info" in outcome.failing][:_CAUSES_IN_FULL]
    rules = outcome.failing_rules(in_full)
    for cause, examples, others in outcome.examples(in_full, _EXAMPLES):
        yield _heading(outcome, cause)
        if cause["finding_count"] > 1:
            yield f"  {cause['explanation']}"
        yield from (f"    {placed(finding, '  ')}" for finding in examples)
        if others:
            yield from (f"    {url}" for url in few_urls_of(cause) if all(url != each["url"] for each in examples))
            yield f"    {and_more(others)}"
        yield from (f"  {rule}" for rule in rules[cause["cause_id"]])
        if cause["fix"]:
            yield f"  Fix: {cause['fix']}"
        yield ""
    if rest := causes[len(in_full) :]:
        for cause in rest[:_CAUSES_IN_BRIEF]:
            yield "  ".join((_heading(outcome, cause), *few_urls_of(cause)))
        if unlisted := rest[_CAUSES_IN_BRIEF:]:
            yield f"... and {counted(len(unlisted), 'more cause')}. --format json lists all."
        yield ""
    if rules[None]:
        yield from (*rules[None], "")
    yield from outcome.summary


def _heading(outcome: Outcome, cause: Row) -> str:
    return f"{cause['severity']}  {cause['code']}  {cause['title']} ({outcome.extent(cause)})"
