"""Choose where fetched pages are parsed: in a thread of this process, or in child processes on other cores."""

from __future__ import annotations

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

from sitemap_ingest.parse.html.child import Child, ChildFailed
from sitemap_ingest.parse.html.page import ContentOptions, ParsedPage, RawPage, Render, read_page
from sitemap_ingest.settings.pages import OneShotPages, PageSettings

# A child waits for its next page part of the time, so there is one more than there are cores. Beyond this many, the
# requests are the slower part.
_MAX_CHILDREN = 5
# Starting the children costs about as much as parsing this many pages.
CONGESTION_LIMIT = 100


class PageReader:
    """Parses the pages of all fetching threads. It is thread-safe.

    It starts with one thread, because several would only compete for the interpreter's lock. That is enough for a small
    or slow crawl. Once the pages that had to wait for the thread outnumber the others by `CONGESTION_LIMIT`, child
    processes take over. If a child fails, the thread parses that page and all later ones, with the same results.
    """

    def __init__(self, settings: PageSettings, render: Render | None) -> None:
        self._options = _content_options(settings)
        self._render = render
        # Rendering mostly waits for the browser, which only this process can reach.
        self._threads = ThreadPoolExecutor(settings.concurrency if render else 1, thread_name_prefix="html")
        self._may_use_children = render is None and (os.cpu_count() or 1) > 1
        self._latest: Future[ParsedPage] | None = None
        self._congestion = 0  # An estimate, so threads update it without a lock.
        self._children = [Child() for _ in range(min((os.cpu_count() or 1) + 1, _MAX_CHILDREN))]
        self._idle_children: SimpleQueue[Child] = SimpleQueue()
        for child in self._children:
            self._idle_children.put(child)

    def close(self) -> None:
        """Stop the threads and the child processes."""
        self._threads.shutdown()
        for child in self._children:
            child.stop()

    def read(self, page: RawPage) -> ParsedPage:
        """Parse a page, and wait for the result."""
        if self._may_use_children and self._congestion >= CONGESTION_LIMIT:
            with suppress(ChildFailed):
                return self._read_in_child(page)
            self._may_use_children = False
        return self._read_in_thread(page)

    def _read_in_thread(self, page: RawPage) -> ParsedPage:
        has_to_wait = self._latest is not None and not self._latest.done()
        self._congestion = max(self._congestion + (1 if has_to_wait else -1), 0)
        self._latest = reading = self._threads.submit(read_page, page, self._options, self._render)
        return reading.result()

    def _read_in_child(self, page: RawPage) -> ParsedPage:
        child = self._idle_children.get()
        try:
            return child.call(read_page, page, self._options)
        finally:
            self._idle_children.put(child)


def _content_options(settings: PageSettings) -> ContentOptions | None:
    """With `max_pages: 0` only the home page is fetched, for its sitemap links, so no content is read."""
    if not settings.max_pages:
        return None
    # The hash of a page's own words is slow to compute, and only a later audit of the same site uses it.
    hash_words = not isinstance(settings, OneShotPages)
    return ContentOptions(settings.content, hash_words, settings.ignore_selectors)
