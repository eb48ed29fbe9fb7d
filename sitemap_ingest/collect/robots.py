"""Fetch each origin's robots.txt once, and match addresses against it for the profile and for our own crawler."""

from __future__ import annotations

import codecs
import threading
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.collect.admission import admission
from sitemap_ingest.collect.memory import Memory, Row
from sitemap_ingest.collect.sitemaps.targets import Mirror, head_of
from sitemap_ingest.contracts.sitemaps import ROBOTS_FILES, ROBOTS_MATCHES
from sitemap_ingest.parse.addresses import origin_of, resolve
from sitemap_ingest.parse.robots import MAX_ROBOTS_BYTES, Robots, parse_robots
from sitemap_ingest.parse.robots_matcher import Matcher
from sitemap_ingest.settings.contexts import RobotsContext
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.request import PRODUCT_TOKEN
from sitemap_ingest.storage.audits import AuditStore

if TYPE_CHECKING:
    from sitemap_ingest.net.client import Client

MAX_CRAWL_DELAY = 30.0
_FETCHES_AT_ONCE = 16


class SitemapLine(NamedTuple):
    """A `Sitemap:` line: its value as written, and resolved where that can be done."""

    value: str
    url: str | None
    line: int


@dataclass(frozen=True)
class RobotsFile:
    """The result of requesting one origin's robots.txt."""

    origin: str
    final_url: str
    status: int | None = None
    error_class: str | None = None
    error: str | None = None
    content: Robots = field(default_factory=Robots)
    is_skipped: bool = False  # `status` is then the answer to another request

    @cached_property
    def sitemaps(self) -> list[SitemapLine]:
        """Its `Sitemap:` lines, in order."""
        return [SitemapLine(value, resolve(self.final_url, value), line) for value, line in self.content.sitemaps]

    @property
    def is_unreadable(self) -> bool:
        """Whether it may hold rules that we cannot see. RFC 9309, 2.3.1.4 then keeps a crawler out altogether."""
        if self.error_class == "http_status" and self.status:
            return self.status == 429 or self.status >= 500
        if self.error_class == "refused":
            # The guard will refuse the origin's pages too, and their rows should say so.
            return not self.final_url.startswith(f"{self.origin}/")
        return self.error_class not in (None, "too_many_redirects")


class RobotsFiles:
    """The robots.txt files of one audit. It is thread-safe.

    With `respect`, our own crawler obeys their rules, except on an origin that is mapped to a staging site, since those
    usually disallow everything. `expected` holds the origins that recently served a real robots.txt. If one of them
    serves a page instead, that counts as an outage. With `built_site`, robots.txt is read from that folder and nothing
    is fetched.
    """

    def __init__(
        self,
        client: Client | None,
        context: RobotsContext,
        limits: Limits,
        *,
        respect: bool,
        expected: Collection[str] = (),
        built_site: Mirror | None = None,
    ) -> None:
        self._expected = expected
        self._built_site = built_site
        self._client = client
        self._context = context
        self._max_origins = limits.max_robots_origins
        self._respect = respect
        self._mapped = client.origin_map.origins if client else frozenset()
        self._files: dict[str, RobotsFile] = {}
        self._matchers: dict[tuple[str, str], Matcher] = {}
        self._delays: dict[str, float] = {}
        self._fetching = threading.Lock()

    def get(self, origin: str) -> RobotsFile:
        """Return the file of a site that is being audited. The cap on origins does not apply to it."""
        with self._fetching:
            if origin not in self._files or self._files[origin].error_class == "origin_budget":
                self._files[origin] = self._fetch(origin)
            return self._files[origin]

    def match(self, store: AuditStore, url_keys: pa.Array, origins: pa.Array) -> None:
        """Record which of these addresses a Disallow rule matches. NULL keys are passed over."""
        tables = [ROBOTS_MATCHES.table()]
        for origin, keys in self._by_origin(url_keys, origins):
            matcher = self._matcher(origin, self._context.product_token, self._context.matcher_backend)
            patterns, lines = matcher.disallowing(keys)
            own = self._own_matcher(origin)
            is_forbidden = (patterns if own is matcher else own.disallowing(keys)[0]).is_valid()
            columns = {"url_key": keys, "pattern": patterns, "line": lines, "is_forbidden": is_forbidden}
            tables.append(ROBOTS_MATCHES.table_of_columns(columns).filter(pc.or_(patterns.is_valid(), is_forbidden)))
        store.add(ROBOTS_MATCHES, pa.concat_tables(tables))

    def is_closed(self, origin: str) -> bool:
        """Tell whether our crawler must leave a whole origin alone, because its rules could not be read."""
        return self._binds(origin) and self._file(origin).is_unreadable

    def forbids(self, origin: str, url_keys: Sequence[str]) -> list[bool]:
        """Tell, for each address of one origin, whether a rule keeps our crawler from it."""
        patterns = self._own_matcher(origin).disallowing(pa.array(url_keys, pa.string()))[0]
        return list(patterns.is_valid().to_pylist())

    def known_rules(self, origin: str, url_keys: Sequence[str]) -> list[tuple[str | None, int | None]] | None:
        """Return the pattern and line that disallow each address for the profile. None if the file is not at hand."""
        if origin not in self._files or self._files[origin].is_unreadable:
            return None
        matcher = self._matcher(origin, self._context.product_token, self._context.matcher_backend)
        patterns, lines = matcher.disallowing(pa.array(url_keys, pa.string()))
        return list(zip(patterns.to_pylist(), lines.to_pylist(), strict=True))

    def crawl_delay(self, origin: str) -> float:
        """Return the seconds that our crawler leaves between requests because robots.txt asks for it."""
        if self._binds(origin) and origin not in self._delays:
            self._delays[origin] = min(self._file(origin).content.crawl_delay_for(PRODUCT_TOKEN), MAX_CRAWL_DELAY)
        return self._delays.get(origin, 0.0)

    def record(self, store: AuditStore, site_origin: str | None, memory: Memory) -> None:
        """Store a row for every origin whose file was needed."""
        if self._built_site and self._built_site.base_key:
            # It shows which addresses the folder's sitemaps may list, so it is read even if no URL is matched.
            self.get(origin_of(self._built_site.base_key))
        if site_origin and self._client:
            self.get(site_origin)
        rows = [
            {
                "origin": origin,
                "is_site": origin == site_origin,
                "final_url": file.final_url,
                "status": file.status,
                "error_class": file.error_class,
                "error": file.error,
                "is_skipped": file.is_skipped,
                "sitemaps": [line._asdict() for line in file.sitemaps],
                "rules": file.content.rule_lines(),
                "previous_rules": memory.robots_rules.get(origin),
                **(_admission(file, memory) if origin == site_origin else {}),
            }
            for origin, file in sorted(self._files.items())
        ]
        store.add(ROBOTS_FILES, ROBOTS_FILES.table(rows))

    def _binds(self, origin: str) -> bool:
        return self._respect and origin not in self._mapped

    def _by_origin(self, url_keys: pa.Array, origins: pa.Array) -> Iterator[tuple[str, pa.Array]]:
        """Yield the keys of each origin whose robots.txt holds rules."""
        distinct = origins.unique().drop_null().to_pylist()
        self._load(distinct)
        for origin in distinct:
            if self._files[origin].content.groups:
                yield origin, url_keys.filter(pc.equal(origins, origin))

    def _file(self, origin: str) -> RobotsFile:
        if origin not in self._files:
            self._load([origin])
        return self._files[origin]

    def _load(self, origins: Sequence[str]) -> None:
        with self._fetching:
            new = [origin for origin in origins if origin not in self._files]
            room = max(self._max_origins - len(self._files), 0)
            with ThreadPoolExecutor(_FETCHES_AT_ONCE) as pool:
                self._files.update(zip(new[:room], pool.map(self._fetch, new[:room]), strict=True))
            cause = f"the audit had already met {self._max_origins:,} origins. Raise `max_robots_origins`."
            self._files.update((origin, _unfetched(origin, "origin_budget", cause)) for origin in new[room:])

    def _fetch(self, origin: str) -> RobotsFile:
        if self._built_site:
            return _from_folder(self._built_site, origin)
        if self._client is None:
            return _unfetched(origin, "offline", "the audit is offline. Run it online to match robots.txt.")
        # Read one byte past the limit, to see whether the limit cuts the last line.
        reply = self._client.get(f"{origin}/robots.txt", cut_at=MAX_ROBOTS_BYTES + 1, max_bytes=MAX_ROBOTS_BYTES + 1)
        content = Robots() if reply.error_class else parse_robots(reply.body)
        if origin in self._expected and not reply.error_class and _is_other_text(reply.body, content):
            error = f"{origin}/robots.txt answers with a page or a notice in place of its rules. Check the server."
            return RobotsFile(origin, reply.final_url, reply.status, "not_robots", error)
        return RobotsFile(
            origin, reply.final_url, reply.status, reply.error_class, reply.error, content, reply.is_skipped
        )

    def _own_matcher(self, origin: str) -> Matcher:
        return self._matcher(origin, PRODUCT_TOKEN, "google") if self._binds(origin) else _NO_RULES

    def _matcher(self, origin: str, token: str, backend: str) -> Matcher:
        """Return a crawler's matcher. Crawlers that obey the same group share one, so URLs are matched only once."""
        content = self._file(origin).content
        key = origin, f"{backend} {content.closest_agent(token)}"
        if key not in self._matchers:
            self._matchers[key] = Matcher(content.rules_for(token), backend)
        return self._matchers[key]


_NO_RULES = Matcher(())


def _admission(file: RobotsFile, memory: Memory) -> Row:
    is_missing = file.error_class == "http_status" and file.status in (404, 410)
    before = memory.admissions.get(file.origin)
    return admission(file.content, is_read=not file.error_class, is_missing=is_missing, before=before)


def _from_folder(site: Mirror, origin: str) -> RobotsFile:
    url = f"{origin}/robots.txt"
    if not site.locate(url):  # Crawlers read it only at the root of a host.
        return _unfetched(origin, "offline", f"it is outside {site.base_key} and the audit is offline. Run it online.")
    path = site.file_for(url)
    if path is None:
        return RobotsFile(origin, url, 404, "http_status", f"{url} is not in the build.")
    try:
        return RobotsFile(origin, url, 200, content=parse_robots(head_of(path, MAX_ROBOTS_BYTES + 1)))
    except OSError as error:
        return _unfetched(origin, "offline", f"its file cannot be read ({error.strerror}). Check its mode.")


def _is_other_text(body: bytes, content: Robots) -> bool:
    """Whether a body has text but no robots.txt directive. A blank file, or one with only comments, has no text."""
    lines = body.removeprefix(codecs.BOM_UTF8).splitlines()
    return not (content.groups or content.sitemaps) and any(line.partition(b"#")[0].strip() for line in lines)


def _unfetched(origin: str, error_class: str, cause: str) -> RobotsFile:
    url = f"{origin}/robots.txt"
    return RobotsFile(origin, url, error_class=error_class, error=f"{url} was not fetched, because {cause}")
