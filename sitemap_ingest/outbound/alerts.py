"""Send alerts. The ledger records what each receiver was last told, and an alert reports what has changed since."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime

from duckdb import DuckDBPyConnection

from sitemap_ingest.errors import SettingsError, StorageError
from sitemap_ingest.outbound.alert_queries import Row, unknown_segments
from sitemap_ingest.outbound.items import RUN_FAILED, News
from sitemap_ingest.outbound.latest_audit import LOOK_BACK, LatestAudit
from sitemap_ingest.outbound.messages import event
from sitemap_ingest.outbound.news import Told, compare
from sitemap_ingest.outbound.receivers import Receiver, receivers_of
from sitemap_ingest.outbound.records import last_record
from sitemap_ingest.settings.sites import BrokenSite, Site
from sitemap_ingest.storage.ledger import Journal, Ledger

_RUN = "run"


@dataclass(frozen=True)
class Delivery:
    """One message to one receiver.

    Attributes:
        subject: The receiver's position in the site's `alerts`, such as `webhook 1`. Its URL is a secret.
        count: The number of items in the message.
        error: The cause and the next step. None when it was delivered and recorded.
    """

    subject: str
    count: int = 0
    error: str | None = None

    @property
    def ok(self) -> bool:
        return self.error is None


def send_alerts(connection: DuckDBPyConnection, site: Site, ledger: Ledger) -> list[Delivery]:
    """Send one message to each receiver that has news. A failed delivery is returned, not raised."""
    audit = LatestAudit.find(connection, site.name) if site.alerts else None
    if audit is None:
        return []
    deliveries = _for_each_receiver(site, lambda receiver: _send_news(site, ledger, receiver, audit))
    for receiver in receivers_of(site):
        for name in unknown_segments(audit, site, receiver.audience):
            error = f"The site has never listed a page under {name}. Correct the `segments` of that entry."
            deliveries.append(Delivery(receiver.name, error=error))
    return deliveries


def send_failure_alert(site: Site, ledger: Ledger, reason: str) -> list[Delivery]:
    """Report that the site's run failed, to each receiver that has not been told so yet."""
    news = _failure("The run failed, so the published results are not up to date.", reason)
    return _for_each_receiver(site, lambda receiver: _send_failure(site, ledger, receiver, news))


def send_mistake_alert(broken: BrokenSite, ledger: Ledger) -> list[Delivery]:
    """Report that a mistake in its settings kept the site from being audited. It counts as a failed run."""
    site, mistake = broken.readable, f"{broken.file.name}, {broken.mistakes[0]}"
    news = _failure("The site was not audited, because its settings have a mistake.", mistake)
    if not broken.has_name:
        # The ledger is kept by name, so no later audit would clear the record.
        return _for_each_receiver(site, lambda to: Delivery(to.name, len(news), to.post(site, None, news).error))
    return _for_each_receiver(site, lambda receiver: _send_failure(site, ledger, receiver, news))


def _failure(headline: str, reason: str) -> list[News]:
    return [News("new", RUN_FAILED, "error", headline, reason, topics=[_RUN])]


def _for_each_receiver(site: Site, send: Callable[[Receiver], Delivery | None]) -> list[Delivery]:
    deliveries = []
    for receiver in receivers_of(site):
        try:
            receiver.check()
            delivery = send(receiver)
        except (SettingsError, StorageError) as error:
            delivery = Delivery(receiver.name, error=str(error))
        if delivery:
            deliveries.append(delivery)
    return deliveries


def _send_news(site: Site, ledger: Ledger, receiver: Receiver, audit: LatestAudit) -> Delivery | None:
    with ledger.locked(site.name) as journal:
        told = _told(journal, receiver)
        if told.audited_at is not None and audit.started_at < told.audited_at:
            return None  # Another run has already alerted on a newer audit than this connection sees.
        if told.drops_until is None:
            # A new receiver. Record its starting point now, or a drop could leave the look-back while deliveries fail.
            told = replace(told, drops_until=audit.started_at - LOOK_BACK, is_new=True)
            _remember(journal, receiver, told)
        news, now = compare(told, audit, site, receiver.audience)
        if not news:
            # Even without news, record the state once a week. That limits the history that later builds compare.
            is_stale = audit.started_at - (told.audited_at or 0) > LOOK_BACK
            if is_stale or replace(now, audited_at=told.audited_at) != told:
                _remember(journal, receiver, now)
            return None
        sent = _rows(site, receiver, audit.audit_id, news)
        journal.reserve(json.dumps([asdict(now), sent]))
        outcome = receiver.post(site, audit.audit_id, news)
        if outcome.has_arrived:
            _remember(journal, receiver, now, sent)
        elif (state := told.missing(news, audit.started_at)) != told:
            _remember(journal, receiver, state)
        return Delivery(receiver.name, len(news), outcome.error)


def _send_failure(site: Site, ledger: Ledger, receiver: Receiver, news: list[News]) -> Delivery | None:
    # A full or unwritable home may be why the run failed, so send this even if it cannot be recorded.
    with ExitStack() as held:
        journal, told = None, Told()
        with suppress(StorageError):
            try:
                journal = held.enter_context(ledger.locked(site.name))
            finally:
                told = _told(journal or ledger.read(site.name), receiver)
        if told.run_failed_at is not None:
            return None
        outcome = receiver.post(site, None, news)
        now, others = time.time_ns() // 1000, [row for row in told.missed if _RUN not in row["topics"]]
        with suppress(StorageError):
            if journal and outcome.has_arrived:
                state = replace(told, run_failed_at=now, missed=others)
                _remember(journal, receiver, state, _rows(site, receiver, None, news))
            elif journal:
                _remember(journal, receiver, told.missing(news, now))
        return Delivery(receiver.name, len(news), outcome.error)


def _told(journal: Journal, receiver: Receiver) -> Told:
    record = last_record(journal, "alert", webhook=receiver.key) or {}
    return Told(**{one.name: record[one.name] for one in fields(Told) if one.name in record})


def _remember(journal: Journal, receiver: Receiver, told: Told, sent: Sequence[Row] = ()) -> None:
    recorded_at = datetime.now(UTC).isoformat()
    journal.append("alert", webhook=receiver.key, recorded_at=recorded_at, **asdict(told), sent=sent)


def _rows(site: Site, receiver: Receiver, audit_id: str | None, news: list[News]) -> list[Row]:
    """Return a message as rows of the table `alerts`."""
    message = {"site_id": site.name, "audit_id": audit_id, "receiver": receiver.name}
    message["sent_at"] = datetime.now(UTC).isoformat()
    return [message | {"position": position} | event(site, item) for position, item in enumerate(news, 1)]
