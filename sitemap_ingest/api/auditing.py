"""Audit sitemaps in one pass: collect the facts in a temporary folder, and let the dbt models judge them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypedDict, Unpack, get_args

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.api.arguments import checked, checked_path
from sitemap_ingest.api.named_sources import Sources
from sitemap_ingest.api.open_audit import OpenAudit
from sitemap_ingest.api.reading import OnUrls, streaming
from sitemap_ingest.api.results import Audit
from sitemap_ingest.api.sources import ChildFilter, plan_sources, with_pages
from sitemap_ingest.api.tables import URLS, findings_columns, url_rows
from sitemap_ingest.collect.audit import collect_audit
from sitemap_ingest.collect.key_pages import key_pages_on
from sitemap_ingest.collect.memory import Memory, Progress, Row, no_progress
from sitemap_ingest.collect.plan import Plan
from sitemap_ingest.collect.sitemaps.walk import OnEntries
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.settings.contexts import Mode, RobotsContext, Ruleset, RulesetContext
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.pages import PageInspection
from sitemap_ingest.settings.request import RequestPolicy
from sitemap_ingest.settings.weighing import Ignore
from sitemap_ingest.sources.registry import load_raw
from sitemap_ingest.storage.audits import AuditStore
from sitemap_ingest.storage.database import connect
from sitemap_ingest.storage.scratch import scratch_folder

# Up to this many URLs, the whole process is to stay under 1 GB. DuckDB gets most of that, and spills the rest to disk.
_URLS_WITHIN_A_GIGABYTE = 2_000_000
_DUCKDB_SHARE = "750MB"
# With more bytes than this in alternates, images and videos, an audit's tables outgrow that share. Spilled, they would
# take several times the disk space of a database file, which is compressed.
_MAX_ITEM_BYTES_IN_MEMORY = 300_000_000


class Options(TypedDict, total=False):
    """The options of `audit_sitemap`, for the functions that pass them on."""

    mode: Mode
    ruleset: Ruleset
    context: RulesetContext | None
    robots: RobotsContext | None
    pages: PageInspection | None
    policy: RequestPolicy | None
    limits: Limits | None
    base_url: str | None
    offline: bool
    child_filter: ChildFilter | None
    discover: bool | None
    rules_dir: str | os.PathLike[str] | None
    key_pages: str | Sequence[str]


def audit_sitemap(
    source: Sources,
    *,
    mode: Mode = "strict",
    ruleset: Ruleset = "sitemaps.org",
    context: RulesetContext | None = None,
    robots: RobotsContext | None = None,
    pages: PageInspection | None = None,
    policy: RequestPolicy | None = None,
    limits: Limits | None = None,
    on_urls: OnUrls | None = None,
    base_url: str | None = None,
    offline: bool = False,
    child_filter: ChildFilter | None = None,
    discover: bool | None = None,
    rules_dir: str | os.PathLike[str] | None = None,
    key_pages: str | Sequence[str] = (),
) -> Audit:
    """Read one or more sources once, and judge them. A source that fails is a finding, and the others still count.

    Args:
        source: A sitemap's address, a site's address or bare host, a file, a `.tar.gz`, a folder, a document as
            bytes or as a binary file object, or a list of these.
        mode: `strict`, the default, or `non-strict`.
        ruleset: `sitemaps.org`, the default, or an engine: `google`, `bing` or `yandex`.
        context: What is known of how the sitemap reached that engine.
        robots: Match every listed URL against robots.txt, and judge noindex, as this crawler. `RobotsContext()` names
            none, and leaves the choice to the ruleset.
        pages: Fetch listed pages, within this budget.
        policy: How requests are made, and which private hosts may be fetched.
        limits: The safety bounds.
        on_urls: Called as `on_urls(rows, source)` with each file's URL rows and its row of `sources`, in order.
            The rows are then not kept.
        base_url: Where a local file or folder will be served.
        offline: Make no request. An index's children are read only if they are in the folder.
        child_filter: Told the address of each child of an index. The child is read if it returns true.
        discover: Whether an address is a site to search. By default it is when it ends in a slash or has no path.
        rules_dir: A folder with your own rules.
        key_pages: The addresses or paths of pages that must work. `pages` fetches them first, listed or not.
    """
    options = Options(mode=mode, ruleset=ruleset, context=context, robots=robots, pages=pages, rules_dir=rules_dir)
    options |= Options(policy=policy, limits=limits, base_url=base_url, offline=offline)
    options |= Options(child_filter=child_filter, discover=discover, key_pages=key_pages)
    with open_audit(source, options, on_entries=None if on_urls is None else streaming(on_urls)) as audit:
        return audit.result()


def validate_sitemap(source: Sources, **options: Unpack[Options]) -> pa.Table:
    """Return the findings of `audit_sitemap`, without making or keeping its other tables."""
    with open_audit(source, options, keeps_urls=False) as audit:
        # This model already has the public columns, so the causes need not be worked out.
        return audit.table("findings", findings_columns(audit.has_engine), source=audit.models.create("int_findings"))


@contextmanager
def open_audit(
    source: Sources,
    options: Options,
    *,
    ignore: Sequence[Ignore] = (),
    severity: Mapping[str, str] | None = None,
    hosts: Sequence[str] = (),
    live_url: str | None = None,
    keeps_urls: bool = True,
    on_entries: OnEntries | None = None,
    progress: Progress = no_progress,
) -> Iterator[OpenAudit]:
    """Collect the facts, and yield them ready to be judged. With `on_entries`, no URL row is kept."""
    plan, project = _prepare(source, **options)
    plan = replace(plan, ignore=tuple(ignore), severity=tuple((severity or {}).items()), hosts=tuple(hosts))
    plan = replace(plan, live_url=live_url)
    with open_plan(plan, project, keeps_urls=keeps_urls, on_entries=on_entries, progress=progress) as audit:
        yield audit


@contextmanager
def open_plan(
    plan: Plan,
    project: Project,
    memory: Memory | None = None,
    *,
    keeps_urls: bool,
    on_entries: OnEntries | None = None,
    progress: Progress = no_progress,
) -> Iterator[OpenAudit]:
    """Do what `open_audit` does, for a plan that is already made."""
    keeps_urls = keeps_urls and not on_entries
    # The `urls` model is needed only to add the results of robots.txt and of page checks.
    needs_url_model = keeps_urls and bool(plan.robots or plan.pages)
    parts: list[pa.Table] = []
    counts: list[int] = []
    item_bytes: list[int] = []

    def take(entries: pa.Table, file: Row) -> None:
        counts.append(entries.num_rows - entries["loc"].null_count)
        item_bytes.append(entries.select(["alternates", "images", "video"]).nbytes)
        if on_entries:
            on_entries(entries, file)
        elif keeps_urls and not needs_url_model:
            parts.append(_placed_rows(entries, file))

    with scratch_folder() as scratch, ThreadPoolExecutor(1) as pool:
        # DuckDB starts on another core while the sitemaps are read.
        connecting = pool.submit(connect, spill_to=scratch / "spill")
        store = AuditStore(scratch)
        file_keys = collect_audit(plan, store, memory, on_entries=take, progress=progress)
        urls = None if needs_url_model else pa.concat_tables(parts or [URLS.table()])
        # Arrow keeps the memory that parsing has freed, where DuckDB cannot use it.
        pa.default_memory_pool().release_unused()
        connection = connecting.result()
        if is_large := sum(item_bytes) > _MAX_ITEM_BYTES_IN_MEMORY:
            connection.close()
            connection = connect(scratch / "audit.duckdb", spill_to=scratch / "spill")
            connection.execute("pragma disable_checkpoint_on_shutdown")
        with connection:
            if sum(counts) <= _URLS_WITHIN_A_GIGABYTE:
                connection.execute(f"set memory_limit = '{_DUCKDB_SHARE}'")
            load_raw(connection, [store.stored(plan.site_id, f"{plan.site_id}/1", file_keys)], in_place=is_large)
            yield OpenAudit(connection, Models(connection, project), plan, sum(counts), urls)


def _prepare(
    source: Sources,
    *,
    mode: Mode = "strict",
    ruleset: Ruleset = "sitemaps.org",
    context: RulesetContext | None = None,
    robots: RobotsContext | None = None,
    pages: PageInspection | None = None,
    rules_dir: str | os.PathLike[str] | None = None,
    key_pages: str | Sequence[str] = (),
    **reading: Any,
) -> tuple[Plan, Project]:
    """Refuse a wrong option before the first request."""
    if unknown := reading.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no option `{min(unknown)}`. Use one of: {', '.join(Options.__annotations__)}.")
    for name, value, allowed in (("mode", mode, get_args(Mode)), ("ruleset", ruleset, get_args(Ruleset))):
        if value not in allowed:
            raise SettingsError(f"There is no {name} {value!r}. Use one of: {', '.join(allowed)}.")
    project = Project(None if rules_dir is None else checked_path("rules_dir", rules_dir))
    project.models  # noqa: B018 (reads the rules, which raises if they are wrong)
    plan = replace(
        plan_sources(source, **reading),
        mode=mode,
        ruleset=ruleset,
        context=checked("context", context, RulesetContext) or RulesetContext(),
        robots=checked("robots", robots, RobotsContext),
    )
    plan = replace(plan, key_pages=key_pages_on(plan, _checked_key_pages(key_pages)))
    return with_pages(_with_crawler(plan), checked("pages", pages, PageInspection)), project


def _checked_key_pages(given: object) -> list[str]:
    pages = list(given) if isinstance(given, list | tuple | set | frozenset) else [given]
    for page in pages:
        if not (isinstance(page, str) and (page.startswith("/") or identity_key(page))):
            raise SettingsError("Each of `key_pages` must be an http or https address, or a path that starts with /.")
    return pages


def _with_crawler(plan: Plan) -> Plan:
    """If the caller named no crawler, judge for the ruleset's engine. Without one, noindex is judged for Googlebot."""
    if plan.robots and plan.robots.model_fields_set:
        return plan
    if plan.ruleset == "sitemaps.org":
        return replace(plan, engine="google")
    return replace(plan, engine=plan.ruleset, robots=plan.robots and RobotsContext.preset(plan.ruleset))


def _placed_rows(entries: pa.Table, file: Row) -> pa.Table:
    """Return a file's URL rows, with the columns by which a report ties them to files and findings."""
    rows = url_rows(entries, file)
    places = entries.select(["position", "url", "url_key", "lastmod_raw"]).filter(pc.is_valid(entries["loc"]))
    for name in places.column_names:
        rows = rows.append_column(name, places[name])
    return rows.append_column("sitemap_id", pa.repeat(file["sitemap_id"], rows.num_rows))
