"""Protect other people's files from the outputs whose names this program chooses."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sitemap_ingest.errors import StorageError


def require_replaceable(path: Path, is_ours: Callable[[Path], bool], address: str | None = None) -> None:
    """Raise if a file is there that is neither empty nor known to be ours."""
    with suppress(OSError, ValueError):
        if not os.path.isfile(path) or not path.stat().st_size or is_ours(path):  # noqa: PTH113 (Path's can raise)
            return
    raise StorageError(
        f"{address or path} is not an earlier output of sitemap-audit, and writing there would replace it. "
        "Name another place, or move that file away."
    )
