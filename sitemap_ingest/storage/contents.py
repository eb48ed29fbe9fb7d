"""The `contents` of audits, put together from the files that hold them.

An audit's `copies` name the pages that it saw, and for each the file of `readings` with its text, links and media. The
files named `contents` hold the rows that were carried over, and all rows of an audit in format 1 or 2.
"""

from __future__ import annotations

from collections.abc import Sequence

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.pages import CONTENTS, COPIES, READINGS
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.reader import scan

CONTENT_TABLES = (CONTENTS, COPIES, READINGS)


def scan_contents(audits: Sequence[StoredAudit]) -> str:
    """Return a DuckDB query for the `contents` of these audits, after a `site_id` and an `audit_id`."""
    shared = {path: audit.site_id for audit in audits for path in audit.parts(READINGS)}
    readings = scan([*shared], READINGS, {"site_id": [*shared.values()], "part": [path.name for path in shared]})
    return f"""
        {_scan_own(audits, CONTENTS)}
        union all by name
        select site_id, audit_id, url, seen_at, false as is_carried, readings.* exclude (site_id, part, facts)
        from ({readings}) as readings
        inner join ({_scan_own(audits, COPIES)}) using (site_id, part, url_key)
    """


def _scan_own(audits: Sequence[StoredAudit], contract: Contract) -> str:
    parts = [(path, audit) for audit in audits for path in audit.parts(contract)]
    labels = {name: [getattr(audit, name) for _, audit in parts] for name in ("site_id", "audit_id")}
    return scan([path for path, _ in parts], contract, labels)
