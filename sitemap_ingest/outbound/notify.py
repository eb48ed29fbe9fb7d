"""Send the alerts and submissions of many sites concurrently."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from sitemap_ingest.outbound.alerts import Delivery, send_alerts, send_failure_alert, send_mistake_alert
from sitemap_ingest.outbound.outbox import Submission
from sitemap_ingest.outbound.submit import submit
from sitemap_ingest.settings.sites import BrokenSite, Config, Site
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published

_Result = TypeVar("_Result")
_Site = TypeVar("_Site", bound=Site | BrokenSite)
# A receiver that hangs would otherwise cost its timeout once for every site.
_SITES_AT_ONCE = 8


@dataclass(frozen=True)
class Sent:
    """How many alerts and submissions were accepted, and a message for each that failed."""

    alert_count: int
    submission_count: int
    failures: list[str]


def notify(home: Home, config: Config) -> Sent:
    """Send every alert and submission that is due, and record them in the ledger."""
    ledger = home.ledger
    with open_published(home) as warehouse:
        alerts = _for_each(config.sites, lambda site: send_alerts(warehouse.cursor(), site, ledger))
        submissions = _for_each(config.sites, lambda site: submit(warehouse.cursor(), site, ledger))
    failures = _alert_failures(alerts) + [submission_failure(site, one) for site, one in submissions if one.error]
    return Sent(sum(one.ok for _, one in alerts), sum(one.ok for _, one in submissions), failures)


def notify_failure(home: Home, sites: Sequence[Site], reason: str) -> list[str]:
    """Tell the sites' receivers that a run failed, and return a message for each that could not be told."""
    return _alert_failures(_for_each(sites, lambda site: send_failure_alert(site, home.ledger, reason)))


def notify_mistakes(home: Home, sites: Sequence[BrokenSite]) -> list[str]:
    """Tell the readable receivers of broken sites, and return a message for each that could not be told."""
    return _alert_failures(_for_each(sites, lambda site: send_mistake_alert(site, home.ledger)))


def submission_failure(site: Site, submission: Submission) -> str:
    """Say that a submission was not accepted."""
    return f"{site.name}: {submission.engine} did not accept {submission.subject}. {submission.error}"


def _alert_failures(alerts: list[tuple[_Site, Delivery]]) -> list[str]:
    return [
        f"{site.name}: the alert to {one.subject} was not delivered. {one.error}"
        if one.count
        else f"{site.name}: {one.subject} cannot be alerted. {one.error}"
        for site, one in alerts
        if one.error
    ]


def _for_each(sites: Sequence[_Site], send: Callable[[_Site], list[_Result]]) -> list[tuple[_Site, _Result]]:
    with ThreadPoolExecutor(_SITES_AT_ONCE) as pool:
        return [(site, one) for site, results in zip(sites, pool.map(send, sites), strict=True) for one in results]
