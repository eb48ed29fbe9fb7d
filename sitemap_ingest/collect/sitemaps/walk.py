"""Walk sitemaps depth-first, in document order.

Files are read ahead by several threads, but every decision is taken here, one file at a time and in order.
That is why the result does not depend on how many are read at once.
"""

from __future__ import annotations

import hashlib
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.collect.memory import Progress, Row
from sitemap_ingest.collect.plan import Plan
from sitemap_ingest.collect.sitemaps.documents import Reader, SitemapDocument
from sitemap_ingest.collect.sitemaps.listing import OTHER_SITE, Listing, Place
from sitemap_ingest.collect.sitemaps.stand_ins import StandIns
from sitemap_ingest.collect.sitemaps.targets import SitemapTarget, host_without_www
from sitemap_ingest.parse.addresses import identity_key, resolve

# Called for each file that lists pages, in order, with its entries and its row of `sources`.
OnEntries = Callable[[pa.Table, Row], None]

# Indexes can name any number of files. The walk stops once it has recorded this many unread files.
MAX_UNREAD_ROWS = 50_000
# Reading ahead gives up on a file of this size, and it is read in its turn. So only one large file is in memory.
MAX_BYTES_AHEAD = 64 * 1024 * 1024

_WHY_UNREAD = {
    "offline": "It was not fetched, because the audit is offline.",
    "filtered": "It was not fetched, because the filter on index children left it out.",
    "depth_exceeded": "It lies more than {max_depth} levels deep. Flatten the indexes, or raise max_depth.",
    "child_budget": "Its index lists more than {max_children:,} sitemaps. Split the index, or raise max_children.",
    "sitemap_budget": "The audit reached its cap of {max_total_sitemaps:,} sitemaps. Raise max_total_sitemaps.",
    "url_budget": "The audit would pass its cap of {max_total_urls:,} URLs. Raise max_total_urls.",
}


class Walk:
    """One audit's walk. A file is read once, however often it is reached."""

    def __init__(
        self,
        plan: Plan,
        reader: Reader,
        stand_ins: StandIns,
        listing: Listing,
        on_entries: OnEntries,
        progress: Progress,
    ) -> None:
        self.other_site: str | None = None  # top-level targets that lead to it are left out
        self._plan = plan
        self._stand_ins = stand_ins
        self._reader = reader
        self._reader_ahead = reader.within(min(plan.limits.max_bytes, MAX_BYTES_AHEAD))
        self._listing = listing
        self._on_entries = on_entries
        self._progress = progress
        self._waiting: deque[tuple[Place, str | None]] = deque()  # with the reason, if any, to leave it unread
        self._ahead: dict[str, Future[SitemapDocument]] = {}
        self._seen: set[str] = set()
        self._read: set[str] = set()  # where the files that were read ended up
        self._digests: dict[bytes | None, str] = {}  # the first address that gave each list of entries
        self._child_count = self._url_count = self._index_entry_count = self._unread_count = 0
        self._spent_budget: str | None = None

    def visit(self, targets: Iterable[SitemapTarget], *, pages: frozenset[str] = frozenset()) -> None:
        """Read top-level targets and all below them. `pages` are the keys of addresses known to be no sitemaps."""
        self._waiting.extend((Place(target), self._why_unread(Place(target))) for target in targets)
        pool = ThreadPoolExecutor(self._plan.policy.max_active, thread_name_prefix="sitemap")
        try:
            while self._waiting:
                self._read_ahead(pool, pages)
                self._take(*self._waiting.popleft())
                done = len(self._listing.sources)
                self._progress("sitemaps", done, done + len(self._waiting))
        finally:
            self._ahead.clear()
            pool.shutdown(cancel_futures=True)

    def has_seen(self, target: SitemapTarget) -> bool:
        """Whether a target already has its row in `sources`."""
        return target.key in self._seen

    def probe(self, target: SitemapTarget) -> Row | None:
        """Ask for a target without taking its URLs. If it gives no sitemap, return its new row of the tree."""
        document = self._reader_ahead.read(target)
        if not document.facts.get("error_class") or document.is_too_large:
            return None
        self._listing.add_branch(Place(target), document.facts)
        return self._listing.tree[-1]

    def is_on_other_site(self, url: str | None) -> bool:
        """Whether an address is on the site that this walk keeps out of."""
        return self.other_site is not None and host_without_www(url) == self.other_site

    def _why_unread(self, place: Place) -> str | None:
        target, child_filter = place.target, self._plan.child_filter
        if place.parent and child_filter and not child_filter(target.served_at or target.address):
            return "filtered"
        if self._plan.is_offline and not target.is_local:
            return "offline"
        return "depth_exceeded" if place.depth > self._plan.limits.max_depth else None

    def _over_budget(self, place: Place, reads_before: int = 0) -> str | None:
        if not place.parent:
            # A guessed address is still requested, because it can be reported as unread only if it exists.
            return "url_budget" if place.target.is_expected and self._would_overflow(place, {}) else None
        is_full = self._child_count + reads_before >= self._plan.limits.max_total_sitemaps
        return self._spent_budget or ("sitemap_budget" if is_full else None)

    def _read_ahead(self, pool: ThreadPoolExecutor, pages: frozenset[str]) -> None:
        def is_known(url: str) -> bool:
            key = identity_key(url)
            return key in self._read or key in pages or self.is_on_other_site(key)

        for number, (place, unread) in enumerate(islice(self._waiting, self._plan.policy.max_active)):
            key = place.target.key
            if place.target.is_pipe:
                continue
            if not (unread or key in self._seen or key in self._ahead or self._over_budget(place, number)):
                # Only a guess stops at a redirect to a known address. Guesses are read in turn, so there is no race.
                self._ahead[key] = pool.submit(
                    self._reader_ahead.read, place.target, None if place.target.is_expected else is_known
                )

    def _take(self, place: Place, unread: str | None) -> None:
        target = place.target
        future = self._ahead.pop(target.key, None)
        if target.key in place.ancestors or target.url_key in place.ancestors:
            self._note_cycle(place)
        elif target.key in self._seen:
            return
        elif reason := unread or self._over_budget(place):
            self._leave_unread(place, reason)
        else:
            self._child_count += place.parent is not None
            document = future.result() if future else None
            if not document or (document.is_too_large and self._plan.limits.max_bytes > MAX_BYTES_AHEAD):
                document = self._reader.read(target)
            self._record(place, self._stand_ins.unmask(target, document))

    def _record(self, place: Place, document: SitemapDocument) -> None:
        target, facts, entries = place.target, document.facts, document.entries
        final_key = target.key if target.is_local else facts.get("served_key")
        digest = None if entries is None else _digest(entries)
        is_index_again = final_key in place.ancestors or self._digests.get(digest) in place.ancestors
        # An index may list itself under another scheme or host. Any other child stands for a file of its own.
        if is_index_again and _path(target.key) not in map(_path, place.ancestors):
            self._listing.doubt = f"{target.address} leads back to its index. Serve it, or take it out of the index."
        if final_key in place.ancestors:
            self._note_cycle(place)
            return
        if not place.parent and self.is_on_other_site(final_key):
            self._listing.add_branch(place, {"status": facts.get("status")}, OTHER_SITE)
            return
        if final_key in self._read or (target.is_dropped_if_copy and digest in self._digests):
            self._seen.add(target.key)
            self._listing.add_source(place, facts | {"state": "duplicate", "error_class": None, "error": None})
            return
        if not target.is_expected and (entries is None or (target.must_be_index and facts["kind"] != "index")):
            self._listing.add_branch(place, {"error_class": "not_sitemap"} | facts)
            return
        if entries is not None and self._would_overflow(place, facts):
            self._spent_budget = "url_budget"
            self._leave_unread(place, "url_budget")
            return
        self._seen.add(target.key)
        source = self._add(place, document)
        for member in document.members:
            self._add(Place(SitemapTarget(member.facts["final_url"], "archive-member", data=b""), source), member)
        if entries is not None and digest and final_key:
            self._seen.add(final_key)
            self._read.add(final_key)
            self._digests.setdefault(digest, final_key)
            if facts["kind"] == "index":
                keys = {key for key in (target.key, target.url_key, final_key) if key}
                self._descend(target, source, entries, place.ancestors | keys)

    def _add(self, place: Place, document: SitemapDocument) -> Row:
        source = self._listing.add_source(place, document.facts)
        for problem in document.problems:
            self._listing.add_problem(source["final_url"], **problem)
        if document.entries is not None and source["kind"] != "index":
            self._url_count += document.entries.num_rows
            self._on_entries(document.entries, source)
        return source

    def _would_overflow(self, place: Place, facts: Row) -> bool:
        if not place.parent:
            return self._url_count >= self._plan.limits.max_total_urls
        so_far = self._index_entry_count if facts["kind"] == "index" else self._url_count
        # The entries of an index do not count as URLs, but they are stored, so they need a limit too.
        floor = MAX_UNREAD_ROWS if facts["kind"] == "index" else 0
        return bool(so_far + facts["entry_count"] > max(self._plan.limits.max_total_urls, floor))

    def _descend(self, index: SitemapTarget, source: Row, entries: pa.Table, ancestors: frozenset[str]) -> None:
        self._index_entry_count += entries.num_rows
        allowed = self._plan.limits.max_children
        children: dict[str, tuple[Place, str | None]] = {}
        for batch in _named(entries):
            for entry in batch.to_pylist():
                relative = not entry["url"] and source["served_key"] and resolve(source["served_key"], entry["loc"])
                place = Place(index.child(relative or entry["loc"], entry["lastmod"]), source, ancestors)
                if place.target.key not in children:
                    unread = "child_budget" if len(children) >= allowed else self._why_unread(place)
                    children[place.target.key] = place, unread
            if len(children) > allowed + MAX_UNREAD_ROWS:
                break
        self._waiting.extendleft(reversed(children.values()))

    def _leave_unread(self, place: Place, reason: str) -> None:
        self._seen.add(place.target.key)
        error = _WHY_UNREAD[reason].format_map(dict(self._plan.limits))
        self._listing.add_source(place, {"error_class": reason, "error": error})
        self._unread_count += reason not in ("offline", "filtered")
        if self._unread_count >= MAX_UNREAD_ROWS and place.parent:
            dropped = len(self._waiting)
            self._waiting = deque(waiting for waiting in self._waiting if not waiting[0].parent)
            if dropped := dropped - len(self._waiting):
                message = f"The walk stopped at its caps. {dropped:,} or more further sitemaps have no row. {error}"
                self._listing.add_gap(place.parent["final_url"], "index-expansion", message)

    def _note_cycle(self, place: Place) -> None:
        self._listing.add_branch(place, {}, "cycle")
        message = "An index lists itself or an index above it. It was read once. Remove the entry."
        self._listing.add_problem(place.target.address, "warning", "index-expansion", message)


def _path(key: str) -> str:
    return key.split("/", 3)[-1]


def _named(entries: pa.Table) -> list[pa.RecordBatch]:
    named = entries.select(["loc", "url", "lastmod"]).filter(pc.is_valid(entries["loc"]))
    return list(named.to_batches(max_chunksize=1000))


def _digest(entries: pa.Table) -> bytes:
    """Hash a file's URLs, to recognise `sitemap.xml.gz` as a copy of `sitemap.xml`."""
    locs = entries["loc"].drop_null().combine_chunks()
    joined = pc.binary_join(pa.ListArray.from_arrays([0, len(locs)], locs), "\n")
    return hashlib.sha256(joined[0].as_buffer()).digest()
