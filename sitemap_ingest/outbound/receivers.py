"""The receivers of a site's alerts, and how a message reaches each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sitemap_ingest.collect.services import fault_of, open_client, post_json
from sitemap_ingest.outbound import messages
from sitemap_ingest.outbound.apprise_service import AppriseService
from sitemap_ingest.outbound.audience import Audience, audience_of
from sitemap_ingest.outbound.items import News
from sitemap_ingest.settings.outbound import Alert
from sitemap_ingest.settings.request import Retry
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.ledger import fingerprint

# Retry only a 429: many sites may share a webhook, and Slack accepts about one message a second. After any other
# error the message may have been posted anyway, so it is not sent again until the next build.
_RETRY = Retry(max_tries=3, statuses=(429,), backoff_max=10)
_SLACK_ADVICE = {
    400: "It rejected the message. Check that it is a Slack-compatible incoming webhook.",
    403: "It was revoked, or may not post to its channel. Create a new one.",
    404: "It or its channel does not exist. Create a new one.",
    410: "Its channel is archived. Create a new one.",
}


class Outcome(NamedTuple):
    """What became of a message. One that reached only some recipients has arrived, and has an error too."""

    has_arrived: bool
    error: str | None


@dataclass(frozen=True)
class Receiver:
    """One address of a site's `alerts`.

    Attributes:
        name: Its kind and the position of its first entry, such as `webhook 1`. Its address is a secret.
        key: The hash under which the ledger knows it.
        alert: Its first entry.
        audience: What its entries ask to hear.
    """

    name: str
    key: str
    alert: Alert
    audience: Audience

    def check(self) -> None:
        """Raise SettingsError if no message could be sent, so that this is known before there is one."""
        if self.alert.notify:
            AppriseService(self.alert.notify)

    def post(self, site: Site, audit_id: str | None, news: Sequence[News]) -> Outcome:
        """Send one message."""
        if self.alert.notify:
            return Outcome(*AppriseService(self.alert.notify).send(site, news))
        is_json = self.alert.format == "json"
        body = messages.as_json(site, audit_id, news) if is_json else messages.as_slack(site, news)
        with open_client(site, _RETRY) as client:
            error = fault_of(post_json(client, self.alert.url, body), "The webhook", {} if is_json else _SLACK_ADVICE)
        return Outcome(error is None, error)


def receivers_of(site: Site) -> list[Receiver]:
    """Return the site's receivers. Entries with the same address and format are one, so nothing reaches it twice."""
    entries: dict[str, list[Alert]] = {}
    for alert in site.alerts:
        key = fingerprint(alert.url) if alert.format == "text" else fingerprint(alert.url, alert.format)
        entries.setdefault(key, []).append(alert)
    return [Receiver(_name(site, alerts[0]), key, alerts[0], audience_of(alerts)) for key, alerts in entries.items()]


def _name(site: Site, alert: Alert) -> str:
    return f"{'notify' if alert.notify else 'webhook'} {site.alerts.index(alert) + 1}"
