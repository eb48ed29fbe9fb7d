"""Tell the user what reading skipped."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sitemap_cli.output.cells import one_line
from sitemap_cli.output.terminal import say
from sitemap_ingest.api.reading import described

_SHOWN = 10


def warn_of(problems: Sequence[dict[str, Any]]) -> None:
    """Print the first rows of `problems` to stderr, warnings first."""
    for problem in sorted(problems, key=lambda problem: problem["severity"] != "warning")[:_SHOWN]:
        say(f"{'Warning' if problem['severity'] == 'warning' else 'Note'}: {one_line(described(problem))}")
    if len(problems) > _SHOWN:
        say(f"... and {len(problems) - _SHOWN:,} more. `audit --format json` lists all under `problems`.")
