"""Send again the alerts that a build could not deliver, so that they need not wait for the next build."""

from __future__ import annotations

from collections.abc import Sequence

from sitemap_ingest.outbound.notify import Sent, notify
from sitemap_ingest.settings.sites import Config, Site
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.ledger import Ledger


def resend_alerts(home: Home, sites: Sequence[Site]) -> Sent:
    """Send what is due for each site that has an undelivered alert. For the others, only the ledger is read."""
    waiting = [site for site in sites if site.alerts and _has_undelivered(home.ledger, site)]
    return notify(home, Config(sites=tuple(waiting))) if waiting and home.has_warehouse() else Sent(0, 0, [])


def _has_undelivered(ledger: Ledger, site: Site) -> bool:
    latest = {record["webhook"]: record for record in ledger.read(site.name).find("alert")}
    return any(record.get("missed") for record in latest.values())
