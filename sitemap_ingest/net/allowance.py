"""A fixed number of requests, evenly spaced."""

import time

from sitemap_ingest.net.pacing import Clock, Pacer


class AllowanceSpent(Exception):
    """A client was asked for a request that its allowance does not cover."""


class Allowance:
    """Counts a client's requests, redirects and retries included. It is for one thread at a time.

    Attributes:
        spent: The requests so far.
        interval: The least seconds from the start of one request to the start of the next, whatever their hosts.
    """

    def __init__(self, requests: int, interval: float, clock: Clock = time) -> None:
        self.spent = 0
        self.interval = interval
        self._requests = requests
        self._pacer = Pacer(clock)

    def spend(self) -> None:
        """Count a request that is about to be sent, or raise AllowanceSpent."""
        if self.spent >= self._requests:
            raise AllowanceSpent
        self.spent += 1

    def wait(self) -> None:
        """Return when the next request may start."""
        self._pacer.wait("", self.interval)
