"""What reading a log met, beside the crawlers' requests."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.parse.logs.fields import DAY

MAX_EXAMPLES = 5


@dataclass
class Day:
    """The lines of one day in UTC. Times are microseconds since 1970."""

    first: int
    last: int
    lines: int = 0


@dataclass
class Tally:
    """Counts of lines. Comments and blank lines are not counted.

    Attributes:
        lines: All lines.
        layouts: For each layout, the lines that were recognised one by one.
        unreadable: The lines that could not be read.
        examples: The number and cause of the first of those.
        has_agents: Whether any line names a user agent.
        other_hosts: The first few hosts that are not the site's.
        days: The site's lines that name an agent, by days since 1970. Other lines could not show a crawler.
    """

    lines: int = 0
    layouts: Counter[str] = field(default_factory=Counter)
    unreadable: int = 0
    examples: list[tuple[int, str]] = field(default_factory=list)
    has_agents: bool = False
    other_hosts: set[str] = field(default_factory=set)
    days: dict[int, Day] = field(default_factory=dict)

    @property
    def layout(self) -> str | None:
        """The commonest layout."""
        return max(self.layouts, key=self.layouts.__getitem__, default=None)

    def add_unreadable(self, line: int, cause: str) -> None:
        """Count a line that could not be read."""
        self.unreadable += 1
        if len(self.examples) < MAX_EXAMPLES:
            self.examples.append((line, cause))

    def add_other_host(self, host: str) -> None:
        """Note a host that is not the site's."""
        if len(self.other_hosts) < MAX_EXAMPLES:
            self.other_hosts.add(host)

    def add_times(self, times: pa.Array) -> None:
        """Count lines towards their days."""
        numbers = pc.divide(times, DAY)
        for number in pc.unique(numbers).to_pylist():
            of_day = times.filter(pc.equal(numbers, number))
            first, last = pc.min_max(of_day).as_py().values()
            day = self.days.setdefault(number, Day(first, last))
            self.days[number] = Day(min(day.first, first), max(day.last, last), day.lines + len(of_day))

    def describe_unreadable(self) -> str:
        """Return the first unreadable lines and their causes, as sentences."""
        return " ".join(f"Line {line:,} {cause}." for line, cause in self.examples)
