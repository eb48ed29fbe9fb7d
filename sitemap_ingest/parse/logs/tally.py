"""The counts and times that are gathered while a log is read."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.parse.logs.fields import HOUR

MAX_EXAMPLES = 5


@dataclass
class Tally:
    """Counts of lines. Comments and blank lines are not counted.

    Attributes:
        lines: All lines.
        layouts: The number of lines in each layout.
        unreadable: The lines that could not be read.
        examples: The number and cause of the first of those.
        has_agents: Whether any line names a user agent.
        other_hosts: The first few hosts that are not the site's.
        hours: The hours that the log covers, counted from 1970: those with a line of the site that has a user agent.
        period: The first and last time of such a line, in microseconds since 1970.
    """

    lines: int = 0
    layouts: Counter[str] = field(default_factory=Counter)
    unreadable: int = 0
    examples: list[tuple[int, str]] = field(default_factory=list)
    has_agents: bool = False
    other_hosts: set[str] = field(default_factory=set)
    hours: set[int] = field(default_factory=set)
    period: tuple[int, int] | None = None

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
        """Note the times of some of the site's lines."""
        if len(times):
            self.hours.update(pc.unique(pc.divide(times, HOUR)).to_pylist())
            ends = [*pc.min_max(times).as_py().values(), *(self.period or ())]
            self.period = min(ends), max(ends)
