"""Match the scripts and styles of pages against the robots.txt that the audit has already read."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.robots import RobotsFiles
from sitemap_ingest.parse.addresses import origin_of
from sitemap_ingest.parse.html.signals import Signals

# More than one, since the first may be a platform's script, which does not count.
_MAX_PER_RULE = 10


class ResourceMatcher:
    """Finds the disallowed resources of each page. Pages of one template load the same ones, so results are cached."""

    def __init__(self, robots: RobotsFiles) -> None:
        self._robots = robots
        self._cached_match = lru_cache(maxsize=256)(self._match)

    def take_blocked(self, signals: Signals) -> list[Row] | None:
        """Return a page's `blocked_resources`. Only those stay in `signals`, which the audit keeps of every page."""
        blocked = self._cached_match(tuple(signals.resources)) if signals.resources else []
        # Without a verdict one is kept, so that another URL that redirects to this page gets none either.
        signals.resources = signals.resources[:1] if blocked is None else [row["url_key"] for row in blocked]
        return blocked

    def _match(self, url_keys: tuple[str, ...]) -> list[Row] | None:
        rules = self._robots.known_rules(origin_of(url_keys[0]), url_keys)
        if rules is None:
            return None
        blocked: list[Row] = []
        counts: Counter[str | None] = Counter()
        for url_key, (pattern, line) in zip(url_keys, rules, strict=True):
            counts[pattern] += 1
            if pattern is not None and counts[pattern] <= _MAX_PER_RULE:
                blocked.append({"url_key": url_key, "pattern": pattern, "line": line})
        return blocked
