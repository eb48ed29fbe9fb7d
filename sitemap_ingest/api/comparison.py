"""Compare two audits by the identity of their rows, never by their order."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from sitemap_ingest.api.results import Audit
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.storage.database import Connection, connect

# The columns that identify a row of each table. Where there are none, the whole row does.
KEYS: dict[str, tuple[str, ...]] = {
    "urls": ("loc",),
    "findings": (),
    "sources": ("requested_url",),
    "problems": (),
    "tree": ("sitemap_url", "parent_sitemap", "depth"),
    "triggers": ("rule_id",),
}
# It differs between any two runs.
UNCOMPARED = "timing"

_CHANGES = """
    create or replace temp table changes as
    with gained as (select {columns} from new except all select {columns} from old),
    lost as (select {columns} from old except all select {columns} from new)
    select {keys} from gained union select {keys} from lost
"""
_ROWS = "select * from {side} as rows semi join changes on {changed} {join} join {other} as others on {shared}"


@dataclass(frozen=True)
class TableDiff:
    """The rows of one table that differ, ordered by their key. `changed` holds the new rows."""

    added: pa.Table
    removed: pa.Table
    changed: pa.Table


@dataclass(frozen=True, repr=False)
class AuditDiff:
    """What differs between two audits. Each table has `added`, `removed` and `changed` rows."""

    urls: TableDiff
    findings: TableDiff
    sources: TableDiff
    problems: TableDiff
    tree: TableDiff
    triggers: TableDiff

    @property
    def unchanged(self) -> bool:
        """Whether no row was added, removed or changed."""
        return not any(rows.num_rows for table in vars(self).values() for rows in vars(table).values())

    def summary(self) -> pa.Table:
        """Return one row per table, with the counts `added`, `removed` and `changed`."""
        return pa.Table.from_pylist(
            [
                {"table": name} | {change: rows.num_rows for change, rows in vars(table).items()}
                for name, table in vars(self).items()
            ]
        )

    def __repr__(self) -> str:
        counts = ("{table} +{added} -{removed} ~{changed}".format_map(row) for row in self.summary().to_pylist())
        return f"<AuditDiff: {'unchanged' if self.unchanged else ', '.join(counts)}>"


def compare_audits(old: Audit, new: Audit) -> AuditDiff:
    """Return the rows that were added, removed or changed from one audit to the next."""
    if not (isinstance(old, Audit) and isinstance(new, Audit)):
        raise SettingsError("compare_audits takes two audits. Make them with audit_sitemap, or with Audit.load.")
    if len({audit.urls.num_rows < audit.url_count for audit in (old, new) if audit.url_count}) > 1:
        raise SettingsError("One audit streamed its URL rows and the other kept them. Make both in the same way.")
    with TemporaryDirectory(prefix="sitemap-audit-") as scratch, connect(spill_to=Path(scratch)) as connection:
        tables = {name: _compare(connection, getattr(old, name), getattr(new, name), KEYS[name]) for name in KEYS}
    return AuditDiff(**tables)


def _compare(connection: Connection, old: pa.Table, new: pa.Table, key: tuple[str, ...]) -> TableDiff:
    sides = {"old": old, "new": new}
    for side, rows in sides.items():
        connection.register(side, rows)
    columns = [f'"{name}"' for name in new.column_names if name in old.column_names and name != UNCOMPARED]
    keys = [f'"{name}"' for name in key] or columns
    connection.execute(_CHANGES.format(columns=", ".join(columns), keys=", ".join(keys)))

    def same_key(other: str) -> str:
        return " and ".join(f"rows.{name} is not distinct from {other}.{name}" for name in keys)

    def differing(side: str, join: str, other: str) -> pa.Table:
        query = _ROWS.format(side=side, join=join, other=other, changed=same_key("changes"), shared=same_key("others"))
        order = ", ".join(dict.fromkeys([*keys, *columns]))
        return connection.sql(f"{query} order by {order}").to_arrow_table().cast(sides[side].schema)

    return TableDiff(differing("new", "anti", "old"), differing("old", "anti", "new"), differing("new", "semi", "old"))
