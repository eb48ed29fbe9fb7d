"""Ask for every old URL of a site that has moved, and let the dbt models say what became of it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.api.arguments import check_function, checked, wrong_kind
from sitemap_ingest.api.mapping import MappedStore
from sitemap_ingest.api.old_urls import OldUrls
from sitemap_ingest.api.reading import described
from sitemap_ingest.api.results import Audit
from sitemap_ingest.api.sources import Sources, plan_sources
from sitemap_ingest.collect.audit import collect_audit
from sitemap_ingest.collect.memory import Memory, PageMemory, Progress, no_progress
from sitemap_ingest.collect.plan import Plan
from sitemap_ingest.contracts.contract import INTEGER, TEXT, records
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.net.origins import OriginMap
from sitemap_ingest.net.target import without_login
from sitemap_ingest.parse.addresses import identity_key, origin_of
from sitemap_ingest.settings.contexts import RobotsContext
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.pages import OneShotPages
from sitemap_ingest.settings.request import RequestPolicy, Retry
from sitemap_ingest.settings.values import parse_address
from sitemap_ingest.sources.registry import load_raw
from sitemap_ingest.storage.database import Connection, connect
from sitemap_ingest.storage.files import storage_errors

# In the order in which they are tried: what each means, and whether it fails the migration.
VERDICTS = {
    "unknown": ("gave no answer that can be judged", True),
    "loop": ("redirects without end", True),
    "gone": ("answers 410", False),
    "lost": ("answers with an error", True),
    "target_broken": ("redirects to an error", True),
    "to_home": ("redirects to the home page", True),
    "not_indexable": ("ends at a page that is noindex, blocked or not canonical", True),
    "temporary": ("has a temporary redirect", True),
    "unlisted": ("ends well, at a page that the new sitemaps lack", False),
    "chain": ("ends well after several permanent redirects", False),
    "moved": ("has one permanent redirect", False),
    "kept": ("answers 200", False),
}
_SCHEMA = pa.schema(
    {
        "url": TEXT,
        "verdict": TEXT,
        "final_url": TEXT,
        "final_status": INTEGER,
        "hops": records(url=TEXT, status=INTEGER),
        "suggestion": TEXT,
        "reason": TEXT,
    }
)
# A chain is not called a loop before a search engine would give it up.
_MAX_REDIRECTS = 10
# Some sound pages show which answers are soft 404s, and whether the whole site is noindex.
_SAMPLED_PAGES = 5
_HIDDEN_BY = {
    "robots": "is disallowed as a whole by its robots.txt",
    "meta": "has a noindex meta tag on its pages throughout",
    "header": "sends X-Robots-Tag: noindex throughout",
}
_STARTS_WITH_HOST = re.compile(r"(?://)?(?:[\w-]+\.)+(?!(?:html?|php|aspx?|pdf)\b)\w+(?::\d+)?(?:/|$)")

# An origin that is down shows it at its robots.txt, before any of its pages is asked for.
_ROWS = """
    with silent_origins as (
        select origin, error from raw.robots_files where status is null and error_class <> 'refused'
    )
    select
        old_urls.url,
        coalesce(verdict, 'unknown') as verdict,
        verdicts.final_url,
        final_status,
        coalesce(hops, []) as hops,
        suggestion,
        case
            when old_urls.url_key is null then 'It is not an http or https address. Correct it in the list.'
            when verdicts.url_key is null then 'It was not asked for, because its host kept failing. Try again later.'
            else nullif(concat_ws(' ', reason, silent_origins.error), '')
        end as reason
    from old_urls
    left join verdicts using (url_key)
    left join suggestions using (url_key)
    left join silent_origins
        on final_status is null and silent_origins.origin = regexp_extract(verdicts.final_url, '^https?://[^/]*')
    order by position
"""


@dataclass(frozen=True, repr=False)
class Migration:
    """What became of the old URLs.

    Attributes:
        urls: One row per old URL, in the order given.
        notes: What is said once, such as that the staging site is noindex throughout.
        is_complete: Whether every source of old URLs was read whole.
    """

    urls: pa.Table
    notes: tuple[str, ...]
    is_complete: bool

    @property
    def passed(self) -> bool:
        """Whether all old URLs were read, and none has a verdict that fails."""
        return self.is_complete and not any(self.summary()["fails"].to_pylist())

    def summary(self) -> pa.Table:
        """Return one row per verdict that was given, with its `url_count`, its `meaning` and whether it `fails`."""
        counts = {row["values"]: row["counts"] for row in pc.value_counts(self.urls["verdict"]).to_pylist()}
        return pa.Table.from_pylist(
            [
                {"verdict": verdict, "url_count": counts[verdict], "meaning": meaning, "fails": fails}
                for verdict, (meaning, fails) in VERDICTS.items()
                if verdict in counts
            ]
        )

    def __repr__(self) -> str:
        counts = ("{verdict} {url_count:,}".format_map(row) for row in self.summary().to_pylist())
        return f"<Migration: {', '.join(counts)}>"


def check_migration(
    old: Sources | Audit,
    to: str,
    *,
    origin_map: Mapping[str, str] | None = None,
    base_url: str | None = None,
    robots: RobotsContext | None = None,
    respect_robots: bool = True,
    pause: float = 0.0,
    concurrency: int = 4,
    policy: RequestPolicy | None = None,
    limits: Limits | None = None,
    progress: Progress = no_progress,
) -> Migration:
    """Request every old URL, and say what became of it.

    Args:
        old: An `Audit`, or one or more sources: those of `audit_sitemap`, the folder of a saved audit, a text or CSV
            list, or a Search Console export.
        to: The new site, or its sitemap's address.
        origin_map: Origins, each with the one to ask in its place. The old sources are read without it.
        base_url: The old site, for addresses that are only a path. By default it is the new site.
        robots: The crawler for which a page must be indexable. By default it is Google's.
        respect_robots: Whether robots.txt binds our own requests. On a mapped origin it never does.
        pause: Seconds between requests to one host.
        concurrency: URLs requested at once.
        policy: How requests are made, and which private hosts may be fetched. By default they are retried.
        limits: The safety bounds. Unless they set `max_redirects`, it is 10.
        progress: Called with what is being counted, how many are done, and of how many.

    Raises:
        SourceError: A source of old URLs gave none.
    """
    check_function("progress", progress)
    mapping = OriginMap.of(origin_map)
    policy = checked("policy", policy, RequestPolicy) or RequestPolicy(retry=Retry())
    limits = checked("limits", limits, Limits) or Limits()
    if "max_redirects" not in limits.model_fields_set:
        limits = limits.model_copy(update={"max_redirects": _MAX_REDIRECTS})
    plan = replace(
        _plan_new_site(to, mapping, policy, limits),
        robots=checked("robots", robots, RobotsContext) or RobotsContext.preset("google"),
        pages=OneShotPages(
            mode="sample",
            max_pages=_SAMPLED_PAGES,
            follow_links=False,
            respect_robots=respect_robots,
            pause=pause,
            concurrency=concurrency,
        ),
    )
    base = origin_of(_site_key("base_url", to if base_url is None else base_url))
    given = OldUrls(policy, limits, progress)
    given.add(old)
    urls = list(dict.fromkeys(map(without_login, given.addresses)))
    keys = [identity_key(mapping.rewrite(_absolute(url, base))) for url in urls]
    notes = given.notes
    if repeats := len(given.addresses) - len(urls):
        notes.append(f"Each old URL has one row, though the sources repeat {repeats:,} of their entries.")
    if base_url is None and any(re.match("/(?!/)", url) for url in urls):
        notes.append(f"Addresses that are only a path were taken to be on {base}. Name another site with --base-url.")
    rows, remarks = _judge(plan, urls, keys, progress)
    return Migration(rows, (*notes, *remarks), given.is_complete)


def _plan_new_site(to: str, mapping: OriginMap, policy: RequestPolicy, limits: Limits) -> Plan:
    """Credentials go to the new site and to the origins that stand in, and not to the hosts of old URLs."""
    _site_key("to", to)
    plan = plan_sources(to, policy=policy, limits=limits)
    return replace(
        plan,
        searches=tuple(replace(search, url=mapping.rewrite(search.url)) for search in plan.searches),
        credential_hosts=(*plan.credential_hosts, *mapping.targets),
        origin_map=mapping.pairs,
    )


def _site_key(name: str, address: str) -> str:
    if not isinstance(address, str):
        raise wrong_kind(name, address, "an address")
    try:
        return parse_address(address).href
    except ValueError as error:
        raise SettingsError(f"{'The new site' if name == 'to' else 'The base URL'} {error}.") from None


def _absolute(url: str, base: str) -> str:
    """Analytics tools list paths, and people leave out the scheme."""
    if _STARTS_WITH_HOST.match(url):
        return f"{base.partition(':')[0]}://{url.removeprefix('//')}"
    return base + url if url.startswith("/") else url


def _judge(
    plan: Plan, urls: Sequence[str], keys: Sequence[str | None], progress: Progress
) -> tuple[pa.Table, list[str]]:
    """Audit the new site with the old URLs among its pages. Return their rows, and the notes on the site."""
    mapping = OriginMap(plan.origin_map)
    homes = [identity_key(mapping.rewrite(search.url)) for search in plan.searches if not search.may_use_http]
    wanted = dict.fromkeys(filter(None, [*homes, *(f"{origin}/" for origin in mapping.targets), *keys]))
    memory = Memory(pages=PageMemory(old_urls=[(key, key) for key in wanted]))
    with storage_errors(Path(gettempdir())), TemporaryDirectory(prefix="sitemap-audit-") as scratch:
        store = MappedStore(Path(scratch), mapping)
        file_keys = collect_audit(plan, store, memory, progress=progress)
        with connect(spill_to=Path(scratch, "spill")) as connection:
            load_raw(connection, [store.stored(plan.site_id, f"{plan.site_id}/1", file_keys)])
            models = Models(connection, Project())
            columns = {"url": pa.array(urls, TEXT), "url_key": pa.array(keys, TEXT), "position": range(len(urls))}
            connection.register("old_urls", pa.table(columns))
            connection.execute(f"create table verdicts as from {models.create('int_url_verdicts')}")
            _suggest(connection)
            return connection.sql(_ROWS).to_arrow_table().cast(_SCHEMA), _notes_on_site(connection, models)


def _suggest(connection: Connection) -> None:
    query = (Path(__file__).parent / "queries" / "suggestions.sql").read_text(encoding="utf-8")
    is_needed = connection.sql("from verdicts where verdict = 'lost' limit 1").fetchall()
    connection.execute(f"create table suggestions as from ({query}) where {bool(is_needed)}")


def _notes_on_site(connection: Connection, models: Models) -> list[str]:
    notes = [
        f"{origin} {_HIDDEN_BY[way]}. That is in no verdict. Lift it when the site goes live."
        for origin, way in connection.sql(
            f"select origin, hidden_by from {models.create('int_hidden_origins')} order by all"
        ).fetchall()
    ]
    is_whole = "select is_complete and exists (from stg_sources where state = 'read') from stg_audits"
    if not connection.sql(is_whole).fetchall()[0][0]:
        causes = connection.sql("from raw.problems limit 1").to_arrow_table().to_pylist()
        lack = "The new site's sitemaps could not be read whole, so no URL is called unlisted."
        notes.append(" ".join([lack, *map(described, causes)]))
    return notes
