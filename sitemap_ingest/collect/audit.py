"""Collect one audit: read the sitemaps, match robots.txt, check the pages and record it all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.collect.key_pages import demands_of
from sitemap_ingest.collect.lazy_client import LazyClient
from sitemap_ingest.collect.memory import Memory, Progress, Row, no_progress
from sitemap_ingest.collect.plan import Plan
from sitemap_ingest.collect.robots import RobotsFiles
from sitemap_ingest.collect.sitemaps.discovery import Discovery, Found
from sitemap_ingest.collect.sitemaps.documents import Reader
from sitemap_ingest.collect.sitemaps.listed_origins import ListedOrigins
from sitemap_ingest.collect.sitemaps.listing import Listing
from sitemap_ingest.collect.sitemaps.stand_ins import StandIns
from sitemap_ingest.collect.sitemaps.walk import OnEntries, Walk
from sitemap_ingest.contracts.entries import ENTRIES
from sitemap_ingest.contracts.sitemaps import AUDITS, PROBLEMS, SOURCES, TREE
from sitemap_ingest.parse.addresses import host_of, identity_key, origin_of
from sitemap_ingest.settings.contexts import RobotsContext, engine_of
from sitemap_ingest.settings.pages import PageSettings
from sitemap_ingest.storage.audits import AuditStore
from sitemap_ingest.storage.reader import read_rows, scan

if TYPE_CHECKING:
    from sitemap_ingest.collect.pages.checker import PageChecker

_FEW_ENTRIES = 100_000


@dataclass(frozen=True)
class _Fetchers:
    client: LazyClient
    robots: RobotsFiles
    pages: PageChecker | None


def read_sitemaps(
    plan: Plan, on_entries: OnEntries = lambda entries, source: None, progress: Progress = no_progress
) -> Listing:
    """Read a plan's sitemaps and hand on their entries. Nothing is stored, validated or checked."""
    with _fetchers(plan, Memory()) as fetchers:
        return _walk(plan, fetchers, None, Memory(), on_entries, progress)[0]


def collect_audit(
    plan: Plan,
    store: AuditStore,
    memory: Memory | None = None,
    *,
    started_at: datetime | None = None,
    on_entries: OnEntries | None = None,
    progress: Progress = no_progress,
) -> list[str]:
    """Put all facts of one audit in a store, and return the keys of the sitemap files that they refer to."""
    started_at = started_at or datetime.now(UTC)
    memory = memory or Memory()
    with _fetchers(plan, memory) as fetchers:
        robots, listed = fetchers.robots, ListedOrigins(plan)

        def take(entries: pa.Table, source: Row) -> None:
            listed.note(entries, source)
            if plan.robots or (plan.pages and plan.pages.respect_robots):
                robots.match(store, entries["url_key"].combine_chunks(), entries["origin"].combine_chunks())
            if on_entries:
                on_entries(entries, source)

        listing, sites = _walk(plan, fetchers, store, memory, take, progress)
        if plan.robots and (sitemap_keys := _sitemap_keys(plan, listing)):
            robots.match(store, pa.array(sitemap_keys), pa.array(map(origin_of, sitemap_keys)))
        home_keys = [key for site in sites for key in site.home_keys]
        own_hosts = None if plan.own_hosts is None else _host_names([*plan.own_hosts, *home_keys])
        page_files = {source["file_key"] for source in listing.files if source["kind"] != "index"}
        paths = [store.entries_path(file_key) for file_key in sorted(page_files)]
        demands, shows_removals = demands_of(plan, home_keys), listing.shows_removals(memory.always_failed)
        if plan.pages and fetchers.pages:
            unasked = [store.entries_path(file["file_key"]) for file in listing.files if _was_not_asked(file, memory)]
            known = replace(memory.pages, unasked=unasked)
            # Where every sitemap answers 404, only the pages that they listed can tell what has happened.
            is_settled = shows_removals or {source.get("status") for source in listing.sources} in ({404}, {410})
            fetchers.pages.check(
                store, paths, own_hosts, known, progress, demands=demands, is_listing_complete=is_settled
            )
        for origin in listed.to_ask(listing.sources):
            robots.get(origin)
        robots.record(store, sites[0].origin if sites else _origin_of_sources(plan, listing), memory)
    for contract, rows in ((SOURCES, listing.sources), (TREE, listing.tree), (PROBLEMS, listing.problems)):
        store.add(contract, contract.table(rows))
    facts = {
        "started_at": started_at,
        "own_hosts": None if own_hosts is None else sorted(own_hosts),
        "home_keys": home_keys,
        "key_pages": [
            {"url_key": key, "is_home": key in demands.homes, "is_named": key in demands.key_pages}
            for key in dict.fromkeys((*demands.homes, *demands.key_pages))
        ],
        "searched": bool(sites),
        "is_complete": listing.is_complete,
        "shows_removals": shows_removals,
        "distinct_url_count": _count_distinct(paths, sum(source["entry_count"] for source in listing.files)),
        "awaited_sitemaps": listing.awaited,
        "listing_doubt": listing.doubt,
        "long_wait_urls": fetchers.client.long_wait_urls(),
        "is_first": memory.is_first,
        "last_complete_url_count": memory.last_complete_url_count,
        "earlier_url_count": memory.earlier_url_count,
        "finished_at": max(datetime.now(UTC), started_at),
    }
    store.add(AUDITS, AUDITS.table([settings_row(plan) | facts]))
    return sorted({source["file_key"] for source in listing.sources if source.get("file_key")})


@contextmanager
def _fetchers(plan: Plan, memory: Memory) -> Iterator[_Fetchers]:
    """Yield the clients that a plan needs. An audit of a local file needs none, and skips their slow imports."""
    settings = plan.pages or PageSettings(max_pages=0)
    with ExitStack() as stack:
        lazy_client = stack.enter_context(closing(LazyClient(plan, memory.long_wait_urls)))
        makes_requests = plan.searches or plan.robots or plan.pages or not all(seed.is_local for seed in plan.seeds)
        client = lazy_client.started() if makes_requests and (not plan.is_offline or plan.built_site) else None
        pages = None
        robots = RobotsFiles(
            client,
            plan.robots or RobotsContext(),
            plan.limits,
            respect=settings.respect_robots,
            expected=memory.awaited_robots,
            built_site=plan.built_site if plan.is_offline or not client else None,
        )
        if client and (plan.pages or any(search.use_home_page for search in plan.searches)):
            from sitemap_ingest.collect.pages.checker import PageChecker

            pages = stack.enter_context(PageChecker(client, settings, robots))
        yield _Fetchers(lazy_client, robots, pages)


def _walk(
    plan: Plan, fetchers: _Fetchers, store: AuditStore | None, memory: Memory, on_entries: OnEntries, progress: Progress
) -> tuple[Listing, list[Found]]:
    listing = Listing(plan.site_id, memory.sources.keys())
    reader, stand_ins = Reader(plan, fetchers.client, store, memory), StandIns(plan.site_id, memory, store)
    walk = Walk(plan, reader, stand_ins, listing, on_entries, progress)
    walk.visit(plan.seeds)
    discovery = Discovery(plan, memory, fetchers.robots, fetchers.pages, walk, listing)
    return listing, [discovery.search(search) for search in plan.searches]


def _sitemap_keys(plan: Plan, listing: Listing) -> list[str]:
    """Return the addresses that a crawler requests to read the sitemaps. A loose local file has none."""
    keys = []
    for source in listing.sources:
        if source["state"] != "pending" or not source["depth"]:
            keys.append(source["requested_key"])
        if source["state"] == "read" and (source["requested_key"] or plan.built_site):
            keys.append(source.get("served_key"))
    return list(dict.fromkeys(filter(None, keys)))


def _origin_of_sources(plan: Plan, listing: Listing) -> str | None:
    """Return the origin whose robots.txt stands for the site in an audit that searched none."""
    if plan.built_site and plan.base_url:
        return origin_of(plan.base_url)
    keys = (source["requested_key"] for source in listing.sources if not source["depth"])
    return next(map(origin_of, filter(None, keys)), None) if plan.robots else None


def _was_not_asked(source: Row, memory: Memory) -> bool:
    previous = memory.sources.get(source["sitemap_id"])
    return bool(previous and previous["fetched_at"] == source.get("fetched_at"))


def _host_names(addresses: Sequence[str]) -> frozenset[str]:
    return frozenset(filter(None, (host_of(text if "://" in text else f"https://{text}") for text in addresses)))


def _count_distinct(paths: Sequence[Path], entry_count: int) -> int:
    """Count the distinct URLs in these files of entries. Arrow counts a small site before DuckDB would have started."""
    from sitemap_ingest.storage.database import connect

    if entry_count <= _FEW_ENTRIES:
        return int(pc.count_distinct(read_rows(paths, ENTRIES, ["url_key"])["url_key"]).as_py())
    # Counting 64-bit hashes needs a tenth of the memory. At the URL cap, a collision lowers the count by one in about
    # one of 50,000 audits.
    query = f"select count(distinct text_hash(url_key)) from ({scan(paths, ENTRIES)}) where url_key not null"
    with connect() as connection:
        return int(connection.execute(query).fetchall()[0][0])


def settings_row(plan: Plan) -> Row:
    """Return the columns of `audits` that hold a plan's settings."""
    robots = plan.robots or RobotsContext()
    property_key = identity_key(plan.context.property_scope or "")
    return {
        "site_url": plan.site_url,
        "mode": plan.mode,
        "ruleset": plan.ruleset,
        **dict(plan.context),
        "property_origin": property_key and origin_of(property_key),
        "checks_robots": plan.robots is not None,
        "robots_token": robots.product_token,
        "robots_policy": robots.policy_ruleset,
        "robots_matcher": robots.matcher_backend,
        "robots_engine": plan.engine or engine_of(robots),
        "max_bytes": plan.limits.max_bytes,
        "include": list(plan.pages.include) if plan.pages else [],
        "exclude": list(plan.pages.exclude) if plan.pages else [],
        "segments": [{"name": name, "prefix": prefix} for name, prefix in plan.segments],
        "ignore": [accepted.model_dump() for accepted in plan.ignore],
        "severity": [{"code": code, "severity": severity} for code, severity in plan.severity],
        "base_url": plan.base_url,
        "is_recheck": plan.is_recheck,
        "is_folder": plan.is_folder,
        "is_built_site": plan.built_site is not None,
        "allow_hosts": list(plan.policy.allow_hosts),
        "live_host": plan.live_url and host_of(plan.live_url),
        "hosts": sorted(_host_names(plan.hosts)),
        **plan.setting_hashes,
    }
