"""Pace an origin's requests: slow down when they fail, and stop when they keep failing."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable

from sitemap_ingest.collect.pages.pace import AutoPace
from sitemap_ingest.collect.robots import RobotsFiles
from sitemap_ingest.collect.sitemaps.listing import is_outage
from sitemap_ingest.net.reply import Reply
from sitemap_ingest.settings.pages import PageSettings

# An origin counts as down after this many strikes in a row. A server error is one strike, so that the 30 checks which
# the estimate of the error rate needs are made first. A timeout, a 429 or the like is three: it costs more, and says
# nothing about the page.
MAX_STRIKES = 33
_STRIKES_WITHOUT_VERDICT = 3
_MAX_SLOWED_PAUSE = 5.0


class Backoff:
    """Counts each origin's failures in a row. It is thread-safe."""

    def __init__(self, settings: PageSettings, robots: RobotsFiles) -> None:
        self._settings = settings
        self._paces: dict[str, AutoPace] = {}
        self._robots = robots
        self._strikes: Counter[str] = Counter()
        self._asked: set[str] = set()
        self._lock = threading.Lock()

    def ask(self, origin: str, request: Callable[..., Reply]) -> Reply:
        """Make a request at the origin's pace. `request` takes the `pause` and `on_overload` of `Client.get`."""
        if self._settings.pause == "auto":
            reply = self._pace(origin).ask(
                lambda on_overload: request(pause=self.next_pause(origin), on_overload=on_overload)
            )
        else:
            reply = request(pause=self.next_pause(origin))
        self._note(origin, reply)
        return reply

    def next_pause(self, origin: str) -> float:
        """Return the least time between an origin's last page request and the one that is about to be made."""
        pause = self._pace(origin).pause if self._settings.pause == "auto" else self._settings.pause
        with self._lock:
            if origin not in self._asked:
                self._asked.add(origin)
                return 0.0
            slowed = min(pause * (1 + self._strikes[origin]), _MAX_SLOWED_PAUSE)
        return max(pause, slowed, self._robots.crawl_delay(origin))

    def _pace(self, origin: str) -> AutoPace:
        return self._paces.get(origin) or self._paces.setdefault(origin, AutoPace(self._settings.concurrency))

    def _note(self, origin: str, reply: Reply) -> None:
        """Count a failure, or reset the count if the reply shows that the origin works."""
        with self._lock:
            if reply.error_class == "refused" or not is_outage(reply.status, reply.error_class):
                del self._strikes[origin]
            elif reply.is_skipped:
                self._strikes[origin] = MAX_STRIKES
            elif reply.error_class == "http_status" and reply.status != 429:
                self._strikes[origin] += 1
            else:
                self._strikes[origin] += _STRIKES_WITHOUT_VERDICT

    def is_down(self, origin: str) -> bool:
        """Tell whether an origin has failed so often in a row that it gets no more requests."""
        return self._strikes[origin] >= MAX_STRIKES
