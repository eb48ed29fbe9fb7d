"""Put a row of `causes` into words, the same ones in every command and format."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sitemap_cli.output.terminal import counted

_FEW_URLS = 3


def extent_of(cause: Mapping[str, Any]) -> str:
    """Return its size, and its pattern and the clicks at stake if it has any."""
    size, pattern = counted(cause["url_count"], "URL"), cause["pattern"]
    if estimate := cause["estimated_url_count"]:
        size += f" checked, an estimated {estimate:,} in all"
    is_folder = pattern and pattern.startswith("/") and pattern.endswith("/")
    stake = cause.get("clicks") and f"{counted(cause['clicks'], 'click')} at stake"
    return ", ".join(filter(None, (size, f"under {pattern}" if is_folder else pattern, stake)))


def few_urls_of(cause: Mapping[str, Any]) -> list[str]:
    """Return its URLs if there are few enough to name them all, and otherwise none."""
    return list(cause["examples"][:_FEW_URLS]) if cause["url_count"] <= _FEW_URLS else []
