"""Find the pace that one origin can bear, for `pause: auto`.

The pace starts at the default pause with one request at a time. After each round of requests, their mean response time
is compared with the best so far:
- It holds: the pause shrinks until there is none, and then more requests run at once.
- It has risen, so requests wait in a queue: fewer run at once. At one, a pause leaves the server idle half of the time.
- The server turns a request away, or does not answer: the pace is halved before the request is retried.

After a setback the pace stays for some rounds, and then grows in steps that start small.
"""

from __future__ import annotations

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from sitemap_ingest.net.reply import Reply
from sitemap_ingest.settings.pages import DEFAULT_PAUSE

_MIN_ROUND = 8
_ROUND_PER_REQUEST_AT_ONCE = 4
_ROUNDS_TO_REST = 6
_MIN_USUAL_TIMES, _MAX_USUAL_TIMES = 2 * _MIN_ROUND, 200
# A response time has risen if it exceeds the best by this factor and by these seconds, and not by chance. A single
# request at a time cannot be the cause of a small rise.
_RISE, _RISE_ALONE, _RISE_SECONDS = 1.15, 2.0, 0.002
_MAX_PAUSE = 2.0


class _State(NamedTuple):
    at_once: int
    pause: float
    good_rounds: int
    setbacks: int


class AutoPace:
    """The pause and the number of requests at once. It is thread-safe."""

    def __init__(self, concurrency: int) -> None:
        self.pause = DEFAULT_PAUSE
        self.at_once = 1
        self._concurrency = concurrency
        self._running = 0
        self._best = math.inf
        self._setbacks = 0
        self._good_rounds = 2 * _ROUNDS_TO_REST
        self._times: list[float] = []  # of this round
        self._usual_times: deque[float] = deque(maxlen=_MAX_USUAL_TIMES)  # of the last good rounds
        self._changed_at = self._round_began_at = time.monotonic()
        self._turn = threading.Condition()

    def ask(self, request: Callable[[Callable[[float], None]], Reply]) -> Reply:
        """Make a request once it may run, and learn from it. `request` takes the `on_overload` of `Client.get`."""
        with self._turn:
            self._turn.wait_for(lambda: self._running < self.at_once)
            self._running += 1
        began_at, setbacks = time.monotonic(), list[_State]()
        try:
            reply = request(lambda attempted_at: setbacks.append(self._back_off(attempted_at)))
            with self._turn:
                if setbacks:
                    self._reconsider(reply, setbacks)
                elif reply.requests == 1 and began_at >= self._changed_at:
                    self._times.append(reply.elapsed)
                    if len(self._times) >= max(_MIN_ROUND, _ROUND_PER_REQUEST_AT_ONCE * self.at_once):
                        self._end_round()
            return reply
        finally:
            with self._turn:
                self._running -= 1
                self._turn.notify(self.at_once - self._running)

    def _back_off(self, attempted_at: float) -> _State:
        """Halve the pace, unless it has changed since the attempt began. Return what it was."""
        with self._turn:
            before = _State(self.at_once, self.pause, self._good_rounds, self._setbacks)
            self._setbacks += 1
            if attempted_at >= self._changed_at:
                gap = (attempted_at - self._round_began_at) / len(self._times) if self._times else 0.0
                self._slow_down(self.at_once // 2, 2 * max(self.pause, gap, _RISE_SECONDS))
            return before

    def _reconsider(self, reply: Reply, setbacks: Sequence[_State]) -> None:
        """A page that fails to the end may just be broken. It is, if it was retried and no other failed meanwhile."""
        before = setbacks[0]
        if not reply.error_class or reply.status == 429:
            return
        if len(setbacks) > 1 and self._setbacks == before.setbacks + len(setbacks):
            self._good_rounds = before.good_rounds
            self._change(before.at_once, before.pause)
        else:
            self.pause = min(self.pause, max(before.pause, DEFAULT_PAUSE))

    def _end_round(self) -> None:
        mean, margin = _mean_and_margin(self._times)
        rise = (mean - margin - _RISE_SECONDS) / self._best
        if rise > _RISE and self.at_once > 1:
            self._slow_down(min(self.at_once - 1, math.ceil(self.at_once * self._best / mean)), self.pause)
            return
        if rise > _RISE:
            # The site may have become slower for good, or these pages are heavier.
            self._best *= _RISE
            self._usual_times.clear()
        if rise > _RISE_ALONE:
            self._slow_down(1, max(self.pause, 2 * mean))
            return
        self._usual_times.extend(self._times)
        if len(self._usual_times) >= _MIN_USUAL_TIMES:
            self._best = min(self._best, max(sum(_mean_and_margin(self._usual_times)), _RISE_SECONDS))
        self._speed_up(mean)

    def _speed_up(self, response_seconds: float) -> None:
        self._good_rounds += 1
        step = min(1 + (self._good_rounds - _ROUNDS_TO_REST) / _ROUNDS_TO_REST, 2)
        if step > 1 and self.pause:
            is_needed = self.pause / step > response_seconds / self.at_once
            self._change(self.at_once, self.pause / step if is_needed else 0.0)
        elif step > 1 and self.at_once < self._concurrency:
            self._change(min(math.ceil(self.at_once * math.sqrt(step)), self._concurrency), 0.0)
        self._times, self._round_began_at = [], time.monotonic()

    def _slow_down(self, at_once: int, pause: float) -> None:
        self._good_rounds = 0
        self._change(max(at_once, 1), min(pause, _MAX_PAUSE))

    def _change(self, at_once: int, pause: float) -> None:
        self.at_once, self.pause, self._times = at_once, pause, []
        self._changed_at = self._round_began_at = time.monotonic()


def _mean_and_margin(times: Collection[float]) -> tuple[float, float]:
    """Return the mean, and twice its standard error. Pages differ, so a few slow ones in a round prove nothing."""
    mean = fmean(times)
    return mean, 2 * math.sqrt(fmean((seconds - mean) ** 2 for seconds in times) / len(times))
