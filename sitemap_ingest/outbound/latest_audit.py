"""The published audit that a site's alerts and submissions are about.

Times in this package are microseconds since 1970. The ledger can store those exactly, and a rebuild reproduces them.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

# Seven days. A newly configured receiver or search engine is sent the changes of this period before the latest audit.
# A rule's recovery is also held back for at most this long while its failing subjects have not been checked again.
LOOK_BACK = 7 * 24 * 3600 * 1_000_000


@dataclass(frozen=True)
class LatestAudit:
    """A site's latest published audit, with the connection to the warehouse that has it."""

    connection: DuckDBPyConnection
    site_id: str
    audit_id: str
    started_at: int
    finished_at: int
    own_hosts: Sequence[str]

    @classmethod
    def find(cls, connection: DuckDBPyConnection, site_id: str) -> LatestAudit | None:
        """Return the site's latest audit, or None if the site has not been published yet."""
        query = """
            select audit_id, epoch_us(started_at), epoch_us(finished_at), coalesce(own_hosts, [])
            from audits where site_id = ? order by started_at desc, audit_id desc limit 1
        """
        rows = connection.execute(query, [site_id]).fetchall()
        return cls(connection, site_id, *rows[0]) if rows else None

    def rows(self, query: str, **parameters: object) -> list[tuple[Any, ...]]:
        """Run a query in which `$site` is this site's id."""
        return self.connection.execute(query, {"site": self.site_id, **parameters}).fetchall()
