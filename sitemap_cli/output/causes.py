"""Put a row of `causes` into words, the same ones in every command and format."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sitemap_cli.output.terminal import counted


def _size_of(cause: Mapping[str, Any]) -> str:
    """Return `310 URLs`, or for a sample `31 URLs checked, an estimated 2,400 in all`."""
    size = counted(cause["url_count"], "URL")
    estimate = cause["estimated_url_count"]
    return f"{size} checked, an estimated {estimate:,} in all" if estimate else size


def extent_of(cause: Mapping[str, Any]) -> str:
    """Return its size, and its pattern and the clicks at stake if it has any."""
    pattern = cause["pattern"]
    is_folder = pattern and pattern.startswith("/") and pattern.endswith("/")
    stake = cause.get("clicks") and f"{counted(cause['clicks'], 'click')} at stake"
    return ", ".join(filter(None, (_size_of(cause), f"under {pattern}" if is_folder else pattern, stake)))
