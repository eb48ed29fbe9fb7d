"""What the benchmarks found, as Markdown."""

import operator
import os
import platform
from dataclasses import dataclass, field

from tests.benchmarks.measure import take_turns

_RELATIONS = {"at least": operator.ge, "over": operator.gt, "under": operator.lt, "at most": operator.le}


@dataclass
class Results:
    """One benchmark's settings, and the rows that it adds to the two tables."""

    name: str
    repeats: int
    scale: float
    figures: list = field(default_factory=list)
    targets: list = field(default_factory=list)

    def sized(self, count):
        """Return a number of URLs or sites at the chosen scale."""
        return max(round(count * self.scale), 1)

    def measure(self, *tools):
        """Run the tools in turns, record their costs and return them."""
        costs = take_turns(tools, self.repeats)
        for tool, cost in zip(tools, costs, strict=True):
            rows = "" if tool.rows is None else f"{tool.rows:,}"
            self.figures.append(
                [self.name, tool.name, rows, f"{cost.wall:.2f}", f"{cost.cpu:.2f}", f"{cost.memory:,.0f}"]
            )
        return costs

    def expect(self, subject, value, relation, bound):
        """Hold a value against its target."""
        self.note(subject, value, f"{relation} {bound:,}", "met" if _RELATIONS[relation](value, bound) else "missed")

    def note(self, subject, value, target="", verdict=""):
        """Record a value that has no target."""
        shown = f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.2f}"
        self.targets.append([self.name, subject, shown, target, verdict])


def markdown(results):
    """Return the method and the tables."""
    repeats, scale = results[0].repeats, results[0].scale
    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"
    method = f"Whole processes, run in turns; the median of {repeats}. {machine}."
    if scale != 1:
        method += f" Large inputs are at {scale:g} times their size, while the targets are set for the full size."
    targets = _table(
        ["benchmark", "quantity", "measured", "target", "verdict"],
        "|---|---|--:|---|---|",
        [row for result in results for row in result.targets],
    )
    figures = _table(
        ["benchmark", "tool", "rows", "wall s", "CPU s", "peak MB"],
        "|---|---|--:|--:|--:|--:|",
        [row for result in results for row in result.figures],
    )
    return f"{method}\n\n{targets}\n\n{figures}"


def _table(header, rule, rows):
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], rule, *lines[1:]])
