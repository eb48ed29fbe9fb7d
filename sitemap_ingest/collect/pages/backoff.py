"""How gently each origin is asked: its pause, and when to leave it alone."""

from __future__ import annotations

import threading
from collections import Counter

from sitemap_ingest.collect.listing import is_outage
from sitemap_ingest.collect.robots import RobotsFiles
from sitemap_ingest.net.reply import Reply

# A run of server errors is cut short only once it is long enough for a verdict on the error rate, which takes 30.
# Silence and requests to stay away cost more and tell less, so each counts threefold.
MAX_STRIKES = 33
_STRIKES_WITHOUT_VERDICT = 3
_MAX_SLOWED_PAUSE = 5.0


class Backoff:
    """Counts each origin's failures in a row. It is thread-safe."""

    def __init__(self, pause: float, robots: RobotsFiles) -> None:
        self._pause = pause
        self._robots = robots
        self._strikes: Counter[str] = Counter()
        self._asked: set[str] = set()
        self._lock = threading.Lock()

    def next_pause(self, origin: str) -> float:
        """Return the least time between an origin's last page request and the one that is about to be made."""
        with self._lock:
            if origin not in self._asked:
                self._asked.add(origin)
                return 0.0
            slowed = min(self._pause * (1 + self._strikes[origin]), _MAX_SLOWED_PAUSE)
        return max(self._pause, slowed, self._robots.crawl_delay(origin))

    def note(self, origin: str, reply: Reply) -> None:
        """Take note of an answer. Any that is no outage ends the run of failures."""
        with self._lock:
            if reply.error_class == "refused" or not is_outage(reply.status, reply.error_class):
                del self._strikes[origin]
            elif reply.error_class == "http_status" and reply.status != 429:
                self._strikes[origin] += 1
            else:
                self._strikes[origin] += _STRIKES_WITHOUT_VERDICT

    def is_down(self, origin: str) -> bool:
        """Tell whether an origin has failed so often in a row that it is asked no more."""
        return self._strikes[origin] >= MAX_STRIKES
