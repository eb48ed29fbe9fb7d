"""Fetch the frontier's pages concurrently, and record them in order, so that results do not depend on timing."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import compress

from sitemap_ingest.collect.memory import Progress
from sitemap_ingest.collect.pages.answers import PageAnswer
from sitemap_ingest.collect.pages.backoff import Backoff
from sitemap_ingest.collect.pages.budget import Budget
from sitemap_ingest.collect.pages.contents import Contents
from sitemap_ingest.collect.pages.error_pages import ErrorPages
from sitemap_ingest.collect.pages.fetcher import Chain, Fetcher, left_alone
from sitemap_ingest.collect.pages.frontier import Frontier
from sitemap_ingest.collect.pages.records import Records
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.collect.pages.visits import Visit
from sitemap_ingest.parse.addresses import host_of_origin, origin_of
from sitemap_ingest.parse.html.links import Link
from sitemap_ingest.settings.pages import PageSettings

# While one page is slow, up to this many later pages are fetched and wait to be recorded.
_PAGES_AHEAD = 512


@dataclass
class Crawl:
    """One pass over a site's pages."""

    settings: PageSettings
    scope: Scope
    fetcher: Fetcher
    backoff: Backoff
    budget: Budget
    frontier: Frontier
    records: Records
    contents: Contents
    unlisted_keys: list[str] = field(default_factory=list)
    error_pages: ErrorPages = field(default_factory=ErrorPages)
    taken_back: set[str] = field(default_factory=set)  # the keys of the pages whose 304 was not believed
    _unconfirmed: list[tuple[Visit, Chain, Sequence[Link]]] = field(default_factory=list)

    def run(self, progress: Progress) -> None:
        """Fetch and record pages until the frontier has no more. A 304 is believed only once all controls are in."""
        self._fetch_all(progress)
        self.fetcher.revalidation.is_over = True
        for unconfirmed in self._unconfirmed:
            self._record(*unconfirmed)
        self._unconfirmed.clear()

    def _fetch_all(self, progress: Progress) -> None:
        pending: deque[tuple[Visit, Future[Chain | None]]] = deque()
        pool = ThreadPoolExecutor(self.settings.concurrency, thread_name_prefix="pages")
        try:
            while True:
                while len(pending) < _PAGES_AHEAD and (visit := self.frontier.next(may_find_links=bool(pending))):
                    pending.append((visit, pool.submit(self._fetch, visit)))
                if not pending:
                    break
                done, future = pending.popleft()
                if chain := future.result():
                    self._take(done, chain)
                if self.fetcher.revalidation.stale_url:
                    self.frontier.take_back([visit for visit, _, _ in self._unconfirmed])
                    self.taken_back.update(visit.url_key for visit, _, _ in self._unconfirmed)
                    self._unconfirmed.clear()
                progress("pages", self.frontier.handed_out - len(pending), self.frontier.planned)
        finally:
            pool.shutdown(cancel_futures=True)

    def revisit(self, visits: Sequence[Visit], progress: Progress) -> None:
        """Fetch and record URLs that were once listed. A limit that they hit does not mark the crawl as partial."""
        caps_hit = set(self.budget.caps_hit)
        with ThreadPoolExecutor(self.settings.concurrency, thread_name_prefix="pages") as pool:
            for start in range(0, len(visits), _PAGES_AHEAD):
                for number, chain in enumerate(pool.map(self._refetch, visits[start : start + _PAGES_AHEAD]), start):
                    if chain:
                        self.records.add_page(visits[number], chain)
                        if chain.final_key and chain.answers[-1].is_html:
                            self.error_pages.note(chain.final_key)
                    progress("old URLs", number + 1, len(visits))
        self.budget.caps_hit = caps_hit

    def _refetch(self, visit: Visit) -> Chain | None:
        if obstacle := self.scope.obstacle(visit.url_key):
            return left_alone(visit.url, visit.url_key, obstacle)
        if chain := self._fetch(visit):
            chain.answers[-1].content = None
        return chain

    def _fetch(self, visit: Visit) -> Chain | None:
        if self.backoff.is_down(origin_of(visit.url_key)):
            self.budget.caps_hit.add("host_down")
            return None
        if not self.budget.admit():
            return None
        chain = self.fetcher.fetch(visit.url, visit.url_key, self.scope)
        self.budget.spend(chain.requests, chain.bytes)
        if chain.is_skipped:
            self.budget.caps_hit.add("host_down")
            return None
        return chain

    def _take(self, visit: Visit, chain: Chain) -> None:
        answer, final_key = chain.answers[-1], chain.final_key
        content, links = answer.content, []
        if not visit.is_listed:
            self.unlisted_keys.append(visit.url_key)
        if final_key and answer.error_class == "not_followed" and self.scope.is_closed(final_key):
            self.budget.caps_hit.add("robots_unreadable")
        if answer.has_failed_to_render:
            self.budget.caps_hit.add("render_failed")
        if final_key and not answer.error_class:
            if content:
                hosts = self.scope.hosts or {host_of_origin(origin_of(final_key))}
                links = list(compress(content.links, map(hosts.__contains__, content.link_hosts)))
            self._follow(visit, final_key, answer, links)
        if any(each.is_not_modified for each in chain.answers):
            self._unconfirmed.append((visit, chain, links))
        else:
            self._record(visit, chain, links)

    def _follow(self, visit: Visit, final_key: str, answer: PageAnswer, links: Sequence[Link]) -> None:
        """Queue the pages that a page leads to. It has `links` if it was parsed, and else those of its copy."""
        if answer.is_html:
            self.error_pages.note(final_key)
        if visit.is_listed:
            named = (*answer.signals.canonicals, *(answer.signals.alternates if final_key == visit.url_key else ()))
            self.frontier.add_targets(visit, [(link["url"], link["url_key"]) for link in named])
        if self.settings.follow_links:
            if final_key != visit.url_key:
                self.frontier.add_redirect_end(visit, answer.url, final_key)
            stored, answer.link_numbers = answer.link_numbers, None
            self.frontier.add_links(
                visit, [link[:2] for link in links] + self.fetcher.revalidation.copies.links(stored)
            )

    def _record(self, visit: Visit, chain: Chain, links: Sequence[Link]) -> None:
        self.records.add_page(visit, chain)
        if chain.final_key and not chain.answers[-1].error_class:
            self.contents.add(chain.final_key, chain.answers[-1], links)
