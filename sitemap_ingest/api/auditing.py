"""Audit sitemaps in one pass: collect the facts in a temporary folder, and let the dbt models judge them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, TypedDict, Unpack, get_args

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.api.arguments import checked, checked_path
from sitemap_ingest.api.reading import OnUrls, streaming
from sitemap_ingest.api.results import Audit
from sitemap_ingest.api.sources import ChildFilter, Sources, plan_sources, with_pages
from sitemap_ingest.api.tables import PUBLIC_TABLES, URLS, url_rows
from sitemap_ingest.collect.audit import collect_audit
from sitemap_ingest.collect.memory import Progress, Row, no_progress
from sitemap_ingest.collect.plan import Plan
from sitemap_ingest.collect.walk import OnEntries
from sitemap_ingest.contracts.findings import FINDINGS_ORDER
from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.settings.contexts import Mode, RobotsContext, Ruleset, RulesetContext
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.pages import PageInspection
from sitemap_ingest.settings.request import RequestPolicy
from sitemap_ingest.sources.audits import load_raw
from sitemap_ingest.storage.audits import AuditStore
from sitemap_ingest.storage.database import Connection, connect
from sitemap_ingest.storage.files import storage_errors

PUBLIC_MARTS = tuple(contract.name for contract in PUBLIC_TABLES.values())
# With those that only a report shows.
ALL_MARTS = (*PUBLIC_MARTS, "sites", "audits", "sitemaps", "checks", "recommendations", "trigger_findings")

_ORDERS = {"findings": FINDINGS_ORDER, "sources": "ordinal", "tree": "ordinal", "trigger_summary": "rule_id"}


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
) -> Audit:
    """Read one or more sources once, and judge them. A source that fails is a finding, and the others still count.

    Args:
        source: A sitemap's address, a site's address or bare host, a file, a `.tar.gz`, a folder, a document as
            bytes or as a binary file object, or a list of these.
        mode: `strict`, the default, or `non-strict`.
        ruleset: `sitemaps.org`, the default, or an engine: `google`, `bing` or `yandex`.
        context: What is known of how the sitemap reached that engine.
        robots: Match every listed URL against robots.txt, as this crawler.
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
    """
    options = Options(mode=mode, ruleset=ruleset, context=context, robots=robots, pages=pages, rules_dir=rules_dir)
    options |= Options(policy=policy, limits=limits, base_url=base_url, offline=offline)
    options |= Options(child_filter=child_filter, discover=discover)
    return run_audit(source, options, ALL_MARTS, on_entries=None if on_urls is None else streaming(on_urls))


def validate_sitemap(source: Sources, **options: Unpack[Options]) -> pa.Table:
    """Return the findings of `audit_sitemap`, without making or keeping its other tables."""
    return run_audit(source, options, ["findings"]).findings


def run_audit(
    source: Sources,
    options: Options,
    marts: Sequence[str],
    *,
    on_entries: OnEntries | None = None,
    progress: Progress = no_progress,
) -> Audit:
    """Audit the sources, and make only these marts. With `on_entries`, no URL row is kept."""
    plan, project = _prepare(source, **options)
    keeps_urls = "urls" in marts and not on_entries
    # The model adds to the rows only what robots.txt and the pages said, and only a report shows that.
    needs_url_model = keeps_urls and "checks" in marts and bool(plan.robots or plan.pages)
    parts: list[pa.Table] = []
    counts: list[int] = []

    def take(entries: pa.Table, file: Row) -> None:
        counts.append(entries.num_rows - entries["loc"].null_count)
        if on_entries:
            on_entries(entries, file)
        elif keeps_urls and not needs_url_model:
            parts.append(_placed_rows(entries, file))

    with storage_errors(Path(gettempdir())), TemporaryDirectory(prefix="sitemap-audit-") as scratch:
        store = AuditStore(Path(scratch))
        file_keys = collect_audit(plan, store, on_entries=take, progress=progress)
        with connect(spill_to=Path(scratch, "spill")) as connection:
            load_raw(connection, [store.stored(plan.site_id, f"{plan.site_id}/1", file_keys)])
            models = Models(connection, project)
            tables = {}
            for done, name in enumerate(marts):
                progress("result tables", done, len(marts))
                if name != "urls" or needs_url_model:
                    tables[name] = _mart(connection, models, name)
    if keeps_urls and not needs_url_model:
        tables["urls"] = pa.concat_tables(parts or [URLS.table()])
    return Audit._of(tables, sum(counts), has_engine=plan.ruleset != "sitemaps.org")


def _prepare(
    source: Sources,
    *,
    mode: Mode = "strict",
    ruleset: Ruleset = "sitemaps.org",
    context: RulesetContext | None = None,
    robots: RobotsContext | None = None,
    pages: PageInspection | None = None,
    rules_dir: str | os.PathLike[str] | None = None,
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
    return with_pages(plan, checked("pages", pages, PageInspection)), project


def _placed_rows(entries: pa.Table, file: Row) -> pa.Table:
    """Return a file's URL rows, with the columns by which a report ties them to files and findings."""
    rows = url_rows(entries, file)
    places = entries.select(["position", "url", "lastmod_raw"]).filter(pc.is_valid(entries["loc"]))
    for name in places.column_names:
        rows = rows.append_column(name, places[name])
    return rows.append_column("sitemap_id", pa.repeat(file["sitemap_id"], rows.num_rows))


def _mart(connection: Connection, models: Models, name: str) -> pa.Table:
    query = f"select * from {models.create(name)}"
    if name == "urls":
        query += f" inner join (select sitemap_id, ordinal from {models.create('sources')}) using (sitemap_id)"
        query += " order by ordinal, position"
    elif name in _ORDERS:
        query += f" order by {_ORDERS[name]}"
    schema = PUBLISHED_TABLES[name].schema
    return connection.sql(query).to_arrow_table().select(schema.names).cast(schema)
