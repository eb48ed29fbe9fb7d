"""Find where sending left off."""

from __future__ import annotations

import time

from sitemap_ingest.collect.land import MAX_CLOCK_SKEW
from sitemap_ingest.storage.ledger import Journal, Record

_TIMES = ("audited_at", "drops_until", "run_failed_at")


def last_record(journal: Journal, kind: str, **values: object) -> Record | None:
    """Return the newest such record, but none that a wrong clock dated ahead: it would silence all until then."""
    horizon = (time.time() + MAX_CLOCK_SKEW.total_seconds()) * 1_000_000
    for record in reversed(journal.find(kind, **values)):
        times = [*map(record.get, _TIMES), *record.get("hosts", {}).values()]
        if all(moment is None or moment <= horizon for moment in times):
            return record
    return None
