"""What page checks have spent, and which caps they have met."""

from __future__ import annotations

import math
import threading
import time

from sitemap_ingest.settings.pages import PageSettings


class Budget:
    """The limits on requests, bytes and time. It is thread-safe.

    They are tested before each page, so the pages in flight may exceed them. Without these limits, `max_pages`,
    `max_redirects` and `max_body_bytes` still bound the work.
    """

    def __init__(self, settings: PageSettings) -> None:
        self.requests = 0
        self.bytes = 0
        self.caps_hit: set[str] = set()
        self._settings = settings
        self._started = time.monotonic()
        self._pages = 0
        self._lock = threading.Lock()

    @property
    def elapsed(self) -> float:
        """The seconds since page checks began."""
        return time.monotonic() - self._started

    @property
    def has_limit(self) -> bool:
        """Whether any of the three limits is set."""
        return any((self._settings.max_requests, self._settings.max_bytes, self._settings.max_seconds))

    def admit(self) -> bool:
        """Tell whether one more page may be fetched, and note the cap if not."""
        with self._lock:
            spent = (
                ("max_requests", max(self.requests, self._pages), self._settings.max_requests),
                ("max_bytes", self.bytes, self._settings.max_bytes),
                ("max_seconds", self.elapsed, self._settings.max_seconds),
            )
            caps = [name for name, used, limit in spent if used >= (math.inf if limit is None else limit)]
            self.caps_hit.update(caps)
            self._pages += not caps
            return not caps

    def spend(self, requests: int, size: int) -> None:
        """Charge what a page cost."""
        with self._lock:
            self.requests += requests
            self.bytes += size
