"""One item of an alert. People read it as a sentence, and programs as an event."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sitemap_ingest.contracts.findings import SEVERITIES

MAX_EXAMPLES = 3

Kind = Literal["new", "worse", "grown", "shrunk", "resolved", "dismissed", "missed"]

# The codes of the two faults that leave everything else unknown.
OUTAGE = "outage"
RUN_FAILED = "run_failed"


class Line(NamedTuple):
    """A sentence of our own, and text from the site that is quoted after it."""

    sentence: str
    quote: str = ""


@dataclass(frozen=True)
class News:
    """One item of an alert. `detail`, `pattern` and `examples` may hold text from the site.

    Attributes:
        kind: What happened to the fault.
        code: The code of a cause, or a lower-case word for any other fault.
        severity: The severity of the fault, in good news too.
        headline: The item in a sentence of our own.
        detail: What is quoted after the headline.
        title: The title of a cause.
        effects: What follows from the item, such as a rule that now fails.
        topics: The ids of the faults that it reports. Good news has none.
    """

    kind: Kind
    code: str
    severity: str
    headline: str
    detail: str = ""
    examples: Sequence[str] = ()
    url_count: int = 0
    cause_id: str | None = None
    title: str | None = None
    pattern: str | None = None
    effects: Sequence[Line] = ()
    topics: Sequence[str] = ()

    @property
    def is_bad(self) -> bool:
        """Whether it reports a fault that is there now."""
        return self.kind in ("new", "worse", "grown")

    @property
    def rank(self) -> int:
        """Its place in a message: an outage or a failed run, then faults by severity, then the rest."""
        if not self.is_bad:
            return len(SEVERITIES)
        return -1 if OUTAGE in self.topics or self.code == RUN_FAILED else SEVERITIES.index(self.severity)
