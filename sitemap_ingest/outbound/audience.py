"""What a receiver has asked to hear."""

from __future__ import annotations

from collections.abc import Sequence

from sitemap_ingest.contracts.findings import SEVERITIES
from sitemap_ingest.settings.outbound import Alert

# The severities that a receiver hears, each with the segments in which it does. No segments means the whole site.
Audience = dict[str, list[str]]


def audience_of(alerts: Sequence[Alert]) -> Audience:
    """Return what passes the filters of at least one of these entries."""
    audience = {}
    for position, severity in enumerate(SEVERITIES):
        if limits := [alert.segments for alert in alerts if position <= SEVERITIES.index(alert.min_severity)]:
            audience[severity] = sorted({name for names in limits for name in names}) if all(limits) else []
    return audience
