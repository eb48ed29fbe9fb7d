"""Ask for a watch's subjects as an audit would, but without retries and within a few requests."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.pages.backoff import Backoff
from sitemap_ingest.collect.pages.fetcher import Fetcher
from sitemap_ingest.collect.pages.reader import PageReader
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.collect.plan import Plan
from sitemap_ingest.collect.robots import RobotsFiles
from sitemap_ingest.collect.sitemaps.documents import conditions
from sitemap_ingest.collect.watch import statements
from sitemap_ingest.collect.watch.heads import HeadReader
from sitemap_ingest.collect.watch.statements import Statement
from sitemap_ingest.collect.watch.subjects import Subject
from sitemap_ingest.net.allowance import Allowance
from sitemap_ingest.net.client import Client
from sitemap_ingest.net.reply import REDIRECT_STATUSES
from sitemap_ingest.parse.compression import inflated_start
from sitemap_ingest.parse.sitemaps.reader import parse_sitemap
from sitemap_ingest.settings.contexts import RobotsContext
from sitemap_ingest.settings.pages import DEFAULT_PAUSE, PageSettings
from sitemap_ingest.settings.request import Retry

MAX_REQUESTS = 30
_SITEMAP_START_BYTES = 32 * 1024
# Each costs the whole `timeout`, and a server that hangs twice will hang again.
_MAX_TIMEOUTS = 2


class Asker:
    """Makes the requests of one watch.

    Attributes:
        allowance: Counts and spaces all requests, redirects included.
        refusal: Why an answer that the audit got is now withheld, in whole sentences.
        should_stop: Whether the site has asked for a rest, or hangs.
    """

    def __init__(
        self, client: Client, allowance: Allowance, reader: PageReader, pages: PageSettings, facts: Row
    ) -> None:
        self.allowance = allowance
        self.refusal: str | None = None
        self.should_stop = False
        self._client, self._reader, self._pages = client, reader, pages
        self._hosts = None if facts["own_hosts"] is None else frozenset(facts["own_hosts"])
        self._timeouts = 0
        self._real_robots: set[str] = set()
        self._robots = self._new_robots()
        self._fetcher = self._new_fetcher()

    def said_before(self, subject: Subject) -> Statement:
        """Return what a subject said in the audit."""
        return self._statement(subject, subject.row)

    def ask(self, subject: Subject) -> Statement | None:
        """Return what a subject says now, or None if we may not ask. Raises `AllowanceSpent`."""
        row = {"robots": self._robots_file, "sitemap": self._sitemap, "page": self._page}[subject.kind](subject)
        if row is None or row.get("is_skipped"):
            return None
        self._timeouts += row["error_class"] == "timeout"
        self.should_stop |= row["status"] == 429 or self._timeouts >= _MAX_TIMEOUTS
        said = self._statement(subject, row)
        if said[statements.STATUS] == statements.WITHHELD != self.said_before(subject)[statements.STATUS]:
            self.refusal = row["error"]
        return said

    def ask_again(self, subject: Subject) -> Statement | None:
        """Ask past all that is remembered, even a 503 that asked for a long wait, as maintenance pages do."""
        self._client.long_waits.down_hosts.clear()
        if subject.kind == "robots":
            self._robots = self._new_robots()
        self._fetcher = self._new_fetcher()
        return self.ask(subject)

    def _statement(self, subject: Subject, row: Row) -> Statement:
        if subject.kind == "page":
            return statements.of_page(row, is_rendered=self._pages.render)
        return statements.of_robots(row) if subject.kind == "robots" else statements.of_sitemap(row)

    def _robots_file(self, subject: Subject) -> Row:
        before = subject.row
        if before["rules"] or before["sitemaps"] or before["error_class"] == "not_robots":
            self._real_robots.add(before["origin"])
        file = self._robots.get(before["origin"])
        self.allowance.interval = max(self.allowance.interval, self._robots.crawl_delay(file.origin))
        return vars(file) | {"rules": file.content.rule_lines(), "sitemaps": [line._asdict() for line in file.sitemaps]}

    def _sitemap(self, subject: Subject) -> Row:
        before = subject.row
        reply = self._client.get(
            subject.url,
            headers=conditions(before if before["state"] == "read" else None),
            max_bytes=_SITEMAP_START_BYTES,
            cut_at=_SITEMAP_START_BYTES,
            # An audit stops at a redirect that leads to the home page.
            stop_at=lambda url: before["status"] in REDIRECT_STATUSES and url == before["final_url"],
        )
        row: Row = vars(reply).copy()
        if reply.error_class or reply.location or reply.status == 304:
            return row
        start = inflated_start(reply.body, _SITEMAP_START_BYTES)
        parsed = parse_sitemap(start, charset=reply.charset, limits=self._client.limits, validate=False)
        is_whole = parsed.facts["is_whole"] and not reply.is_cut and len(start) < _SITEMAP_START_BYTES
        return row | parsed.facts | {"error_class": parsed.error_class, "is_whole": is_whole}

    def _page(self, subject: Subject) -> Row | None:
        scope = Scope(self._robots, self._hosts, self._pages.include, self._pages.exclude)
        if scope.obstacle(subject.row["url_key"]):
            return None
        chain = self._fetcher.fetch(subject.url, subject.row["url_key"], scope)
        first, last = chain.answers[0], chain.answers[-1]
        return {
            "is_skipped": chain.is_skipped,
            "status": last.status,
            "error": last.error,
            "error_class": last.error_class,
            "http_status": first.status,
            "final_status": last.status,
            "url_key": subject.row["url_key"],
            "final_key": chain.final_key,
            "canonicals": last.signals.canonicals,
            "directives": last.signals.directives,
            "head_title": last.summary.head_title,
        }

    def _new_robots(self) -> RobotsFiles:
        client, respect = self._client, self._pages.respect_robots
        return RobotsFiles(client, RobotsContext(), client.limits, respect=respect, expected=self._real_robots)

    def _new_fetcher(self) -> Fetcher:
        backoff = Backoff(self._pages, self._robots)
        return Fetcher(self._client, self._pages, backoff, self._reader, tests_cookies=False)


@contextmanager
def open_asker(plan: Plan, pages: PageSettings, facts: Row) -> Iterator[Asker]:
    """Yield the asker for a site. `facts` is the last audit's row of `audits`."""
    # A look is too short to find out what the site can bear.
    pause = DEFAULT_PAUSE if pages.pause == "auto" else pages.pause
    allowance = Allowance(MAX_REQUESTS, pause)
    # The second look takes the place of a retry.
    retry = (plan.policy.retry or Retry()).model_copy(update={"max_tries": 1, "backoff_max": 0.0})
    client = Client(
        plan.policy.model_copy(update={"retry": retry}),
        plan.limits,
        credential_hosts=plan.credential_hosts,
        long_wait_urls=facts["long_wait_urls"] or (),
        allowance=allowance,
    )
    with client, closing(HeadReader(pages, render=None)) as reader:
        yield Asker(client, allowance, reader, pages, facts)
