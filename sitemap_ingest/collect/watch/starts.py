"""The record of the audits that the watch has started, which keeps a flapping site from starting too many."""

from __future__ import annotations

import json
import time
from dataclasses import dataclass
from pathlib import Path

from sitemap_ingest.storage.home import Home

MAX_AUDITS_AN_HOUR = 4
_TITLE_AUDITS_A_DAY = 2
_HOUR, _DAY = 3600, 24 * 3600


@dataclass(frozen=True)
class Starts:
    """One site's starts of the last day. Cron and the sensor share them."""

    home: Home
    site_id: str

    def are_titles_restless(self) -> bool:
        """Whether titles start audits so often that they seem to hold a price, a count or the time."""
        return sum(is_for_title for _, is_for_title in self._read()) >= _TITLE_AUDITS_A_DAY

    def claim(self, *, is_for_title: bool) -> bool:
        """Record a start and return True, unless the last hour has had its share."""
        with self.home.backend.locked(self._path.with_suffix(".lock")):
            starts, now = self._read(), time.time()
            if sum(now - at < _HOUR for at, _ in starts) >= MAX_AUDITS_AN_HOUR:
                return False
            self.home.backend.write_text(self._path, json.dumps([*starts, (now, is_for_title)]))
        return True

    @property
    def _path(self) -> Path:
        return self.home.watch / f"{self.site_id}.json"

    def _read(self) -> list[tuple[float, bool]]:
        """A damaged file is forgotten, and so is a start that a wrong clock put far in the future."""
        try:
            starts = json.loads(self.home.backend.read_text(self._path))
            return [(at, bool(is_for_title)) for at, is_for_title in starts if -_HOUR < time.time() - at < _DAY]
        except (FileNotFoundError, ValueError, TypeError):
            return []
