"""The crawl's queue: key pages, listed pages, then linked pages breadth first, avoiding traps such as calendars."""

from __future__ import annotations

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence

from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.collect.pages.visits import Selection, Visit
from sitemap_ingest.parse.addresses import host_of_origin, origin_of

# In a trap such as a calendar, /2024/05 links to /2024/06 and so on for ever. At most this many pages of one URL shape
# are fetched that were reached through a page of the same shape.
MAX_SERIES = 100

_NUMBERED_SEGMENT = re.compile(r"(?<![^/])[^/\d]*\d[^/]*")
# Following these would spend a gallery's budget on its pictures.
_ASSET = re.compile(
    r"[^?]*\.(?:jpe?g|png|gif|webp|avif|svg|ico|mp[34]|webm|mov|ogg|zip|gz|css|js|woff2?)(?:\?|$)", re.I
)


class Frontier:
    """Hands out at most `max_pages` pages, each once. The same site gives the same pages in the same order."""

    def __init__(
        self,
        selection: Selection,
        scope: Scope,
        max_pages: int,
        listed_among: Callable[[Sequence[str]], set[str]],
    ) -> None:
        self.handed_out = 0
        self._scope = scope
        self._max_pages = max_pages
        self._listed_among = listed_among
        self._is_sample = selection.distinct > len(selection.chosen)
        self._queue = deque(dict.fromkeys([*selection.first, *selection.chosen, *selection.clicked]))
        self._spare = deque(selection.spare)
        self._candidates: list[Visit] = []
        self._seen = {visit.url_key for visit in self._queue}
        self._listed_unmet = {visit.url_key for visit in selection.chosen}
        self._series: Counter[object] = Counter()
        self._trapped: set[str] = set()
        self._closed: set[str] = set()
        self._selection = selection
        self._unlinked_targets: set[str] = set()

    @property
    def planned(self) -> int:
        """The pages that will be handed out, as far as is known."""
        return min(self.handed_out + len(self._queue) + len(self._spare), self._max_pages)

    def add_home(self, home: Visit) -> None:
        """Queue the home page, unless it is there as a listed page."""
        if home.url_key not in self._seen:
            self._seen.add(home.url_key)
            self._spare = deque(visit for visit in self._spare if visit.url_key != home.url_key)
            self._queue.append(home)

    def add_targets(self, source: Visit, named: Sequence[tuple[str | None, str | None]]) -> None:
        """Queue a listed page's canonicals and alternates (address and key), and the alternates of its entry."""
        hosts = self._scope.hosts or self._selection.hosts
        for url, url_key in (*named, *self._selection.unlisted_alternates.get(source.url_key, ())):
            if not (url and url_key) or url_key in self._seen:
                continue
            if host_of_origin(origin_of(url_key)) in hosts and self._scope.has_path(url_key):
                self._seen.add(url_key)
                self._unlinked_targets.add(url_key)
                # The address may contain a password. Its key never does.
                self._candidates.append(Visit(url_key if "@" in url else url.partition("#")[0], url_key, "target"))

    def add_redirect_end(self, source: Visit, url: str, url_key: str) -> None:
        """Queue the page at which a redirect ends.

        The target of a listed URL is of interest only as a possible orphan. A sample cannot find orphans, so skips it.
        """
        if source.is_listed and self._is_sample:
            self._seen.add(url_key)
        else:
            self.add_links(source, [(url, url_key)])

    def add_links(self, source: Visit, links: Sequence[tuple[str, str]]) -> None:
        """Queue the targets (address and key) of a page's links to the site's own hosts."""
        trail: frozenset[object] = frozenset()
        if source.selection in ("linked", "target", "clicked"):
            # A paginated archive keeps linking to listed pages that no earlier page linked to, and a trap does not.
            # So such a link resets the trail.
            newly_met = self._listed_unmet.intersection(url_key for _, url_key in links)
            self._listed_unmet -= newly_met
            trail = trail if newly_met else source.trail | {_shape(source.url_key)}
        for url, url_key in links:
            self._unlinked_targets.discard(url_key)
            if url_key in self._seen:
                continue
            if not self._scope.has_path(url_key) or _ASSET.match(url_key):
                self._seen.add(url_key)
            elif trail and self._is_one_too_many(url_key, trail):
                self._trapped.add(url_key)
            else:
                self._seen.add(url_key)
                self._candidates.append(Visit(url, url_key, "linked", trail))

    def next(self, *, may_find_links: bool) -> Visit | None:
        """Return the next page, if there is one now. Spare listed pages wait until no more links can turn up."""
        if self.handed_out >= self._max_pages:
            return None
        if not self._queue:
            self._admit_candidates()
        if not (self._queue or may_find_links):
            self._queue, self._spare = self._spare, deque()
        if not self._queue:
            return None
        self.handed_out += 1
        return self._queue.popleft()

    def take_back(self, visits: Sequence[Visit]) -> None:
        """Hand out these pages once more, before all others."""
        self.handed_out -= len(visits)
        self._queue.extendleft(reversed(visits))

    def caps_hit(self, *, follows_links: bool) -> set[str]:
        """Return what kept pages from being handed out. Call it when the crawl has ended."""
        self._admit_candidates()
        # Skipping a canonical or an alternate that no page links to does not make the crawl incomplete.
        waiting = {visit.url_key for visit in self._queue} - self._unlinked_targets
        caps = {
            "max_pages": self._is_sample or (follows_links and bool(waiting)),
            "link_trap": not self._trapped <= self._seen,
            "robots_unreadable": bool(self._closed - self._unlinked_targets),
        }
        return {name for name, is_hit in caps.items() if is_hit}

    def _is_one_too_many(self, url_key: str, trail: frozenset[object]) -> bool:
        shape = _shape(url_key)
        if shape not in trail:
            return False
        self._series[shape] += 1
        return self._series[shape] > MAX_SERIES

    def _admit_candidates(self) -> None:
        """Queue the links that robots.txt allows. In a sample, the linked pages' share goes to unlisted ones."""
        candidates, self._candidates = self._candidates, []
        by_origin = defaultdict(list)
        for visit in candidates:
            by_origin[origin_of(visit.url_key)].append(visit.url_key)
        allowed: set[str] = set()
        for origin, url_keys in by_origin.items():
            if self._scope.robots.is_closed(origin):
                self._closed.update(url_keys)
            else:
                verdicts = zip(url_keys, self._scope.robots.forbids(origin, url_keys), strict=True)
                allowed.update(url_key for url_key, is_forbidden in verdicts if not is_forbidden)
        if allowed and self._is_sample:
            allowed -= self._listed_among(list(allowed))
        self._queue.extend(visit for visit in candidates if visit.url_key in allowed)


def _shape(url_key: str) -> object:
    """Addresses have one shape when they differ only in numbers, in their query or in how often a folder repeats."""
    path, mark, _ = url_key.split("/", 3)[3].partition("?")
    return frozenset(_NUMBERED_SEGMENT.sub("0", path).split("/")), mark
