"""Tell each webhook how a site differs from what that webhook was last told."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from sitemap_ingest.errors import StorageError
from sitemap_ingest.outbound.queries import LOOK_BACK, Drop, LatestAudit, Verdict
from sitemap_ingest.outbound.slack import News, compose
from sitemap_ingest.outbound.transport import fault_of, open_client, post_json
from sitemap_ingest.settings.request import Retry
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.ledger import Journal, Ledger, fingerprint

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

MAX_DROPS = 2

# Many sites may share a webhook, and Slack takes about one message a second. After any other fault the message may
# have been posted all the same, so it waits for the next build.
_RETRY = Retry(max_tries=3, statuses=(429,), backoff_max=10)
_ADVICE = {
    400: "It did not take the message. Check that it is a Slack-compatible incoming webhook.",
    403: "It was revoked, or may not post to its channel. Create a new one.",
    404: "It or its channel does not exist. Create a new one.",
    410: "Its channel is archived. Create a new one.",
}


@dataclass(frozen=True)
class Delivery:
    """One message to one webhook.

    Attributes:
        subject: The webhook's place among the site's `alerts`, as `webhook 1`.
        count: How many things the message tells.
        error: The cause and the next step. None when it was delivered and recorded.
    """

    subject: str
    count: int = 0
    error: str | None = None

    @property
    def ok(self) -> bool:
        return self.error is None


@dataclass(frozen=True)
class _Told:
    """What a webhook knows of a site. Times are microseconds since 1970."""

    audited_at: int | None = None
    failing_rules: list[int] = field(default_factory=list)
    has_outage: bool = False
    drops_until: int | None = None
    run_failed_at: int | None = None


@dataclass(frozen=True)
class _Webhook:
    subject: str
    url: str = field(repr=False)

    def told(self, journal: Journal) -> _Told:
        record = journal.last("alert", webhook=fingerprint(self.url))
        return _Told(**{one.name: record[one.name] for one in fields(_Told)}) if record else _Told()

    def remember(self, journal: Journal, told: _Told) -> None:
        recorded_at = datetime.now(UTC).isoformat()
        journal.append("alert", webhook=fingerprint(self.url), recorded_at=recorded_at, **asdict(told))

    def post(self, site: Site, news: list[News]) -> Delivery:
        with open_client(site, _RETRY) as client:
            reply = post_json(client, self.url, compose(site, news))
        return Delivery(self.subject, len(news), fault_of(reply, "The webhook", _ADVICE))


def send_alerts(connection: DuckDBPyConnection, site: Site, ledger: Ledger) -> list[Delivery]:
    """Send one message to each webhook for which the published warehouse holds news. No fault of delivery raises."""
    audit = LatestAudit.find(connection, site.name) if site.alerts else None
    if audit is None:
        return []
    return _for_each_webhook(site, lambda webhook: _send_news(site, ledger, webhook, audit))


def send_failure_alert(site: Site, ledger: Ledger, reason: str) -> list[Delivery]:
    """Say that the site's run failed, to each webhook that does not know it yet."""
    return _for_each_webhook(site, lambda webhook: _send_failure(site, ledger, webhook, reason))


def _for_each_webhook(site: Site, send: Callable[[_Webhook], Delivery | None]) -> list[Delivery]:
    urls = [alert.webhook for alert in site.alerts]
    deliveries = []
    for url in dict.fromkeys(urls):
        webhook = _Webhook(f"webhook {urls.index(url) + 1}", url)
        try:
            delivery = send(webhook)
        except StorageError as error:
            delivery = Delivery(webhook.subject, error=str(error))
        if delivery:
            deliveries.append(delivery)
    return deliveries


def _send_news(site: Site, ledger: Ledger, webhook: _Webhook, audit: LatestAudit) -> Delivery | None:
    with ledger.locked(site.name) as journal:
        told = webhook.told(journal)
        if told.audited_at is not None and audit.started_at < told.audited_at:
            return None  # Another run has told of a newer audit than this connection sees.
        drops_until = told.drops_until
        if drops_until is None:
            # Recorded before anything is delivered, so that a drop cannot age out while deliveries fail.
            drops_until = audit.started_at - LOOK_BACK
            told = replace(told, drops_until=drops_until)
            webhook.remember(journal, told)
        news, now = _compare(told, audit, audit.drops(after=drops_until))
        if not news:
            return None
        journal.reserve()
        delivery = webhook.post(site, news)
        if delivery.ok:
            webhook.remember(journal, now)
        return delivery


def _send_failure(site: Site, ledger: Ledger, webhook: _Webhook, reason: str) -> Delivery | None:
    # A full or unwritable home may be why the run failed, so this goes out even if it cannot be recorded.
    with ExitStack() as held:
        journal, told = None, _Told()
        with suppress(StorageError):
            try:
                journal = held.enter_context(ledger.locked(site.name))
            finally:
                told = webhook.told(journal or ledger.read(site.name))
        if told.run_failed_at is not None:
            return None
        delivery = webhook.post(site, [News("The run failed, so the published results are not up to date.", reason)])
        if delivery.ok and journal:
            with suppress(StorageError):
                webhook.remember(journal, replace(told, run_failed_at=time.time_ns() // 1000))
        return delivery


def _compare(told: _Told, audit: LatestAudit, drops: list[Drop]) -> tuple[list[News], _Told]:
    """Return the news, and what the webhook knows once it has them."""
    verdicts, outage = audit.verdicts(), audit.outage()
    undecided = {verdict.rule_name for verdict in verdicts if verdict.status == "unknown"}
    undecided |= audit.unconfirmed_rules() if told.failing_rules else set()
    failing = [
        verdict.rule_id
        for verdict in verdicts
        if verdict.status == "fail" or (verdict.rule_name in undecided and verdict.rule_id in told.failing_rules)
    ]
    has_run_again = told.run_failed_at is not None and audit.finished_at > told.run_failed_at
    news = []
    if has_run_again:
        news.append(News("The run has recovered."))
    if outage is not None and not told.has_outage:
        news.append(News("The site could not be audited: no sitemap could be read.", outage))
    if outage is None and told.has_outage:
        news.append(News("The site can be audited again."))
    news += _drop_news(drops)
    news += _rule_news(verdicts, was_failing=told.failing_rules, failing=failing)
    return news, _Told(
        audited_at=audit.started_at,
        failing_rules=failing,
        has_outage=outage is not None,
        drops_until=drops[-1].seen_at if drops else told.drops_until,
        run_failed_at=None if has_run_again else told.run_failed_at,
    )


def _drop_news(drops: list[Drop]) -> Iterator[News]:
    if earlier := drops[:-MAX_DROPS]:
        yield News(f"URL_COUNT_DROPPED: finding_history has {len(earlier):,} more before those below.")
    for drop in drops[-MAX_DROPS:]:
        day = datetime.fromtimestamp(drop.seen_at / 1_000_000, UTC).date()
        yield News(f"The URL count dropped on {day} (URL_COUNT_DROPPED).", drop.message)


def _rule_news(verdicts: list[Verdict], *, was_failing: list[int], failing: list[int]) -> Iterator[News]:
    for verdict in verdicts:
        if verdict.rule_id in failing and verdict.rule_id not in was_failing:
            headline = f"Rule {verdict.rule_id} {verdict.rule_name} ({verdict.severity}) now fails."
            yield News(headline, verdict.message, verdict.examples, verdict.subject_count)
    for verdict in verdicts:
        if verdict.rule_id in was_failing and verdict.rule_id not in failing:
            outcome = "passes again" if verdict.status == "pass" else "no longer applies"
            yield News(f"Rule {verdict.rule_id} {verdict.rule_name} {outcome}.")
