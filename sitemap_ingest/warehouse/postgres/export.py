"""Bring Postgres up to date with the published warehouse, in one transaction.

Postgres keeps a digest of each site's rows in each table. Only the rows whose digest has changed are written again.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import pyarrow as pa

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import Connection, literal
from sitemap_ingest.warehouse.marts import table_names
from sitemap_ingest.warehouse.postgres.names import SCHEMA
from sitemap_ingest.warehouse.postgres.server import Server, in_transaction
from sitemap_ingest.warehouse.postgres.tables import Tables

_DIGESTS = "_digests"
_DIGEST_COLUMNS = pa.schema(dict.fromkeys(("table_name", "site_id", "digest"), pa.string()))
_DIGEST_COMMENT = "Says which rows sitemap-audit has written. Empty it to have all written again."
_ROWS_AT_ONCE = 20_000
# DuckDB writes these as a field's value, and JSON has no such numbers. Inside a string, the quote would be escaped.
_NO_JSON_NUMBER = r'(\w":)(NaN|-?Infinity)'


class Exported(NamedTuple):
    """What an export changed."""

    site_ids: list[str]
    row_count: int


def export_postgres(marts: Connection, url: str) -> Exported:
    """Write what has changed, or raise PostgresError. The caller holds the home's writer lock."""
    return in_transaction(url, partial(_export, marts))


def _export(marts: Connection, server: Server) -> Exported:
    server.ask(f"select pg_advisory_xact_lock(hashtext('{SCHEMA}'))::text")
    tables, comments = Tables(server), Project().descriptions
    tables.shape(_DIGESTS, _DIGEST_COLUMNS, {(_DIGESTS, None): _DIGEST_COMMENT})
    written = {(name, site_id): digest for name, site_id, digest in server.ask(f"select * from {SCHEMA}.{_DIGESTS}")}
    digests: dict[tuple[str, str], str] = {}
    changed: set[str] = set()
    row_count = 0
    for name in table_names(marts):
        schema = marts.sql(f'from "{name}" limit 0').to_arrow_table().schema
        was_reshaped = tables.shape(name, schema, comments)
        wanted = _counts_and_digests(marts, name, schema)
        # Counting also finds the rows that someone has deleted, and the sites that the home has forgotten.
        counts = dict(server.ask(f'select site_id, count(*) from {SCHEMA}."{name}" group by site_id'))
        stored = {site_id: (count, written.get((name, site_id))) for site_id, count in counts.items()}
        if stale := sorted(each for each in {*wanted, *stored} if was_reshaped or wanted.get(each) != stored.get(each)):
            of_sites = f"where site_id in ({', '.join(map(literal, stale))})"
            server.run(f'delete from {SCHEMA}."{name}" {of_sites}')
            server.append(name, _rows(marts, f'"{name}" {of_sites}', schema))
        if name in PUBLISHED_TABLES:
            tables.add_key(PUBLISHED_TABLES[name])
        digests |= {(name, site_id): digest for site_id, (_, digest) in wanted.items()}
        changed.update(stale)
        row_count += sum(wanted[site_id][0] for site_id in stale if site_id in wanted)
    if digests != written:
        rows = [dict(zip(_DIGEST_COLUMNS.names, (*key, digest), strict=True)) for key, digest in digests.items()]
        server.run(f"delete from {SCHEMA}.{_DIGESTS}")
        server.append(_DIGESTS, pa.Table.from_pylist(rows, _DIGEST_COLUMNS).to_reader())
    return Exported(sorted(changed), row_count)


def _counts_and_digests(marts: Connection, name: str, schema: pa.Schema) -> dict[str, tuple[int, str]]:
    """Return, for each site, the number of its rows and a digest of them that does not depend on their order."""
    hashes = ", ".join(
        f'text_hash("{each.name}"::varchar)'
        if pa.types.is_nested(each.type) or each.type == pa.string()
        else f'hash("{each.name}")'
        for each in schema
    )
    query = f'select site_id, count(*), sum(hash({hashes}))::varchar from "{name}" group by site_id'
    return {site_id: (count, digest) for site_id, count, digest in marts.execute(query).fetchall()}


def _rows(marts: Connection, rows: str, schema: pa.Schema) -> pa.RecordBatchReader:
    """NUL, which Postgres cannot store, becomes U+FFFD. A `jsonb` value is its format's version, 1, and its text."""

    def value(column: pa.Field) -> str:
        name = f'"{column.name}"'
        if pa.types.is_nested(column.type):
            # An escaped backslash is set aside first, so that the text `\\u0000` stays.
            text = rf"replace(replace(to_json({name})::varchar, '\\', '\u005c'), '\u0000', '\ufffd')"
            return rf"chr(1) || regexp_replace({text}, '{_NO_JSON_NUMBER}', '\1null', 'g') as {name}"
        return f"replace({name}, chr(0), chr(65533)) as {name}" if column.type == pa.string() else name

    return marts.sql(f"select {', '.join(map(value, schema))} from {rows}").arrow(_ROWS_AT_ONCE)
