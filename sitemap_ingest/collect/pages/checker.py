"""The page checks of one audit, from the home page that discovery reads to the record of their coverage."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import pyarrow as pa

from sitemap_ingest.collect.key_pages import Demands
from sitemap_ingest.collect.memory import PageMemory, Progress, Row
from sitemap_ingest.collect.pages.backoff import Backoff
from sitemap_ingest.collect.pages.budget import Budget
from sitemap_ingest.collect.pages.contents import Contents, carry_over
from sitemap_ingest.collect.pages.copies import copy_version, recall_copies
from sitemap_ingest.collect.pages.crawl import Crawl
from sitemap_ingest.collect.pages.departures import DEPARTED, departures
from sitemap_ingest.collect.pages.fetcher import Fetcher
from sitemap_ingest.collect.pages.frontier import Frontier
from sitemap_ingest.collect.pages.listed import ListedPages
from sitemap_ingest.collect.pages.lookalikes import fingerprints
from sitemap_ingest.collect.pages.media import MediaChecker
from sitemap_ingest.collect.pages.reader import PageReader
from sitemap_ingest.collect.pages.records import Records
from sitemap_ingest.collect.pages.revalidation import Revalidation
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.collect.pages.selection import Chooser
from sitemap_ingest.collect.pages.visits import Selection, Visit
from sitemap_ingest.collect.robots import RobotsFiles
from sitemap_ingest.collect.sitemaps.listing import is_definite
from sitemap_ingest.contracts.pages import COVERAGE
from sitemap_ingest.contracts.sitemaps import ROBOTS_MATCHES
from sitemap_ingest.net.client import Client
from sitemap_ingest.parse.address_columns import origins_of
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.parse.html.page import Render
from sitemap_ingest.settings.pages import OneShotPages, PageSettings
from sitemap_ingest.storage.audits import AuditStore
from sitemap_ingest.storage.scratch import scratch_database

_OUTAGE_CAPS = frozenset({"host_down", "robots_unreadable"})


@dataclass(frozen=True)
class HomePage:
    """Where a home page is and which sitemaps it links. `is_definite` is false when it could not be asked or read."""

    final_url: str
    sitemap_links: tuple[str, ...] = ()
    is_definite: bool = True


class PageChecker:
    """Fetches the pages of one audit, each at most once."""

    def __init__(self, client: Client, settings: PageSettings, robots: RobotsFiles) -> None:
        self._settings = settings
        self._max_pages = sys.maxsize if settings.max_pages == "all" else min(settings.max_pages, sys.maxsize)
        # The site's hosts are not known until the home page has been read, so this scope allows any host.
        self._scope = Scope(robots, exclude=settings.exclude)
        self._one_shot_mode = settings.mode if isinstance(settings, OneShotPages) else None
        self._homes: list[Visit] = []
        self._working_homes: list[str] = []
        self._stack = ExitStack()
        self._backoff = Backoff(settings, robots)
        self._client = client

    def __enter__(self) -> Self:
        render = self._start_browser() if self._settings.render and self._max_pages else None
        reader = self._stack.enter_context(closing(PageReader(self._settings, render)))
        self._fetcher = Fetcher(self._client, self._settings, self._backoff, reader, tests_cookies=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def home(self, url: str) -> HomePage:
        """Read a site's home page, unless robots.txt or `exclude` keeps us from it."""
        url_key = identity_key(url)
        if url_key is None:
            return HomePage(url)
        self._homes.append(Visit(url_key, url_key, "home"))
        if self._scope.obstacle(url_key):
            return HomePage(url, is_definite=not self._scope.is_closed(url_key))
        chain = self._fetcher.fetch(url if "@" in url else url_key, url_key, self._scope)
        last = chain.answers[-1]
        if not (last.error_class or self._one_shot_mode):
            self._working_homes.append(url_key)
        if chain.final_key is None or last.error_class == "refused":
            return HomePage(url, is_definite=False)
        if last.error_class == "not_followed":
            return HomePage(last.url, is_definite=not self._scope.is_closed(chain.final_key))
        return HomePage(last.url, tuple(last.signals.sitemap_links), is_definite(last.status, last.error_class))

    def check(
        self,
        store: AuditStore,
        listing: Sequence[Path],
        own_hosts: frozenset[str] | None,
        memory: PageMemory,
        progress: Progress,
        *,
        demands: Demands,
        is_listing_complete: bool,
    ) -> None:
        """Add the facts about pages and their media to the store. Without `own_hosts`, any host may be asked."""
        scope = replace(self._scope, hosts=own_hosts, include=self._settings.include)
        budget = Budget(self._settings)
        with scratch_database() as connection:
            listed = ListedPages(connection, scope, listing, store.parts(ROBOTS_MATCHES), memory)
            records = Records(store, connection, self._settings.concurrency, scope.robots)
            media = MediaChecker(connection, self._client, scope, self._backoff, budget, self._settings.user_agent)
            if not self._max_pages:
                media.check(store, memory.media, (), 0, is_listing_complete=is_listing_complete)
                coverage = self._coverage(listed.count(), 0, records, budget) | {"kept_out": listed.kept_out}
                store.add(COVERAGE, COVERAGE.table([coverage]))
                return
            departed = departures(connection, scope, memory, listing, self._max_pages) if is_listing_complete else []
            # URLs that have left the sitemaps come out of the linked pages' share.
            has_unlisted = self._settings.follow_links or bool(departed)
            rotates, demands = not self._one_shot_mode, demands._replace(working_homes=self._working_homes)
            selection = Chooser(connection, scope, memory.rotated_to).choose(
                listed,
                self._max_pages,
                demands,
                follows_links=has_unlisted,
                rotates=rotates,
                may_be_cut=budget.has_limit,
            )
            homes = [] if self._one_shot_mode else self._homes
            planned = {visit.url_key for visit in (*selection.first, *selection.chosen, *selection.clicked, *homes)}
            departed = [visit for visit in departed if visit.url_key not in planned]
            room = max(self._max_pages - len(planned), 0)
            reserved = min(len(departed), self._max_pages // 5, room)
            frontier = Frontier(selection, scope, self._max_pages - reserved, listed.among)
            for home in homes:
                if not scope.obstacle(home.url_key):
                    frontier.add_home(home)
            if listed.has_closed_origin or any(scope.is_closed(home.url_key) for home in homes):
                budget.caps_hit.add("robots_unreadable")
            version = copy_version(self._settings, self._client.user_agent, own_hosts)
            queue = [visit.url_key for visit in (*selection.chosen, *selection.spare)]
            copies = recall_copies(connection, memory, version, queue, follows_links=self._settings.follow_links)
            wanted = [*demands.homes, *demands.key_pages, *demands.suspects, *listed.flawed]
            self._fetcher.revalidation = Revalidation(copies, queue, wanted, may_be_cut=budget.has_limit)
            contents = Contents(store, copies, version)
            crawl = Crawl(self._settings, scope, self._fetcher, self._backoff, budget, frontier, records, contents)
            crawl.run(progress)
            asked_for = [Visit(url, url_key, DEPARTED) for url, url_key in memory.old_urls]
            affordable = _unasked(departed, records)[: self._max_pages - frontier.handed_out]
            crawl.revisit([*affordable, *_unasked(asked_for, records)], progress)
            # These requests, like that for robots.txt, are not charged to the budget.
            error_pages = list(crawl.error_pages.ask(self._fetcher, scope, self._backoff))
            asked_again = self._ask_again(records.last_answers.witness(crawl.error_pages.fingerprints), scope)
            contents.flush()
            self._fetcher.forget()
            records.flush()
            # The images come last, so that a rate limit which they set off costs no page. A migration needs none.
            if not memory.old_urls:
                hosts = own_hosts or selection.hosts
                media.check(store, memory.media, hosts, self._max_pages, is_listing_complete=is_listing_complete)
            budget.caps_hit |= frontier.caps_hit(follows_links=self._settings.follow_links)
            has_gaps = records.has_outage or budget.caps_hit & _OUTAGE_CAPS or not (is_listing_complete and listing)
            if memory.previous and (has_gaps or demands.is_recheck):
                most = min(2 * self._max_pages, sys.maxsize)
                carry_over(connection, store, memory.previous, records.is_settled, scope, most)
        pointed = records.pointed_keys if self._settings.respect_robots else ()
        ends = filter(None, (records.final_keys.get(visit.url_key) for visit in (*departed, *asked_for)))
        own = filter(scope.has_host, (*ends, *demands.key_pages, *(home.url_key for home in homes)))
        _match_unlisted(store, scope, {*crawl.unlisted_keys, *selection.unlisted_clicked, *pointed, *own})
        coverage = self._coverage(selection, frontier.handed_out, records, budget) | {"kept_out": listed.kept_out}
        coverage["rotated_to"], checked = memory.rotated_to, records.final_keys
        if rotates and not (selection.is_recheck or demands.suspects):
            coverage["sampled"] = {"listed": records.counts["listed"], "in_turn": len(selection.in_turn(checked))}
            coverage["rotated_to"] = selection.last_in_turn(checked, crawl.taken_back) or memory.rotated_to
        store.add(COVERAGE, COVERAGE.table([coverage | {"asked_again": asked_again, "error_pages": error_pages}]))

    def _ask_again(self, visit: Visit | None, scope: Scope) -> Row | None:
        if visit is None:
            return None
        chain = self._fetcher.fetch_again(visit.url, visit.url_key, scope)
        return {"url_key": visit.url_key, "fingerprints": fingerprints(visit.url_key, chain)}

    def _start_browser(self) -> Render:
        from sitemap_ingest.collect.pages.rendering import Renderer
        from sitemap_ingest.net.browser import Browser

        user_agent = self._settings.user_agent or self._client.user_agent
        browser = Browser(self._settings.browser, user_agent=user_agent, timeout=self._client.limits.timeout)
        return Renderer(self._stack.enter_context(browser), self._client, self._scope, user_agent).render

    def _coverage(self, selection: Selection, selected: int, records: Records, budget: Budget) -> Row:
        is_full = bool(self._max_pages) and selection.distinct == len(selection.chosen)
        return {
            "eligible": selection.eligible,
            "deduplicated": selection.distinct,
            "selected": selected,
            **{name: records.counts[name] for name in ("attempted", "completed", "partial", "failed", "not_modified")},
            "stale_validator_url": self._fetcher.revalidation.stale_url,
            "skipped": selected - records.counts["attempted"],
            "requests": budget.requests,
            "bytes": budget.bytes,
            "elapsed": budget.elapsed,
            "mode": self._one_shot_mode or ("full" if is_full else "sample"),
            "caps_hit": sorted(budget.caps_hit),
            "partial_run": bool(budget.caps_hit),
            "follows_links": self._settings.follow_links and bool(self._max_pages),
            "mapped_origins": self._client.origin_map.targets,
        }


def _unasked(visits: Sequence[Visit], records: Records) -> list[Visit]:
    return [visit for visit in visits if visit.url_key not in records.final_keys]


def _match_unlisted(store: AuditStore, scope: Scope, url_keys: set[str]) -> None:
    """Match unlisted pages against robots.txt.

    A page that the search engine may not crawl is not missing from the sitemap, and is no valid target for a redirect
    or a canonical.
    """
    unlisted = pa.array(sorted(url_keys), pa.string())
    scope.robots.match(store, unlisted, origins_of(unlisted))
