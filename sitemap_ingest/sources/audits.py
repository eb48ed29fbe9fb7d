"""Audits as a source: a site's sitemaps, robots.txt and pages at one time."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.contracts.bundled import project_var
from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.pages import CONTENTS, COPIES, READINGS
from sitemap_ingest.contracts.raw import AUDIT_TABLES, BATCH, FILE_TABLES, RAW_AUDIT_TABLES
from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.parse.passwords import masked_table
from sitemap_ingest.sources.source import Batch, ShelvedSource, load_nothing, load_query, load_table
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.contents import scan_contents
from sitemap_ingest.storage.database import Connection, literal
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.landing import Landing
from sitemap_ingest.storage.reader import DamagedFileError, read_rows, scan

_FILES_AT_ONCE = 100
_TINY_BYTES = 16_384
_FIRST_PARSER_THAT_MASKS = 5

# A file, and the values that say whose rows it holds.
_Labelled = tuple[Path, Sequence[str]]


class Audits(ShelvedSource):
    """The landed audits of every site."""

    name = "audits"
    noun = "audit"
    tables = RAW_AUDIT_TABLES
    joins_audits = True

    def shelf(self, home: Home) -> Landing:
        return home.landing

    def files(self, home: Home, landed_id: str) -> list[tuple[Contract, Path]]:
        audit = home.landing.open(landed_id)
        if not audit.parts(AUDITS):
            raise DamagedFileError("It has no table `audits`.")
        return [
            *((contract, path) for contract in (*AUDIT_TABLES, COPIES, READINGS) for path in audit.parts(contract)),
            *((contract, path) for contract in FILE_TABLES for path in audit.file_parts(contract).values()),
        ]

    def load(self, connection: Connection, home: Home, batch: Batch) -> None:
        audits = [home.landing.open(audit_id) for audit_id in (*batch.again, *batch.new.get(self.name, ()))]
        load_audits(connection, audits, already_built=set(batch.again))
        if batch.firsts:
            # These audits begin their site's history, even if earlier ones were lost. Their URLs were not "added".
            connection.execute("update raw.audits set is_first = true where audit_id in ?", [list(batch.firsts)])


def load_audits(
    connection: Connection,
    audits: Sequence[StoredAudit],
    *,
    already_built: Collection[str] = (),
    in_place: bool = False,
) -> None:
    """Replace the raw tables of audits with these. Each site's audits come oldest first.

    With `in_place`, the rows of sitemap files are not copied. Views read them where they are stored.
    """
    latest = {audit.site_id: audit.audit_id for audit in audits}
    batch = BATCH.table(
        {
            "site_id": audit.site_id,
            "audit_id": audit.audit_id,
            "is_new": audit.audit_id not in already_built,
            "is_latest": audit.audit_id == latest[audit.site_id],
        }
        for audit in audits
    )
    load_table(connection, BATCH, batch)
    for contract in AUDIT_TABLES:
        if contract is CONTENTS and any(audit.parts(READINGS) for audit in audits):
            load_query(connection, contract, scan_contents(audits))
            continue
        parts = [(path, (audit.site_id, audit.audit_id)) for audit in audits for path in audit.parts(contract)]
        _load_files(connection, contract, ("site_id", "audit_id"), parts)
    for contract in FILE_TABLES:
        files = {key: path for audit in audits for key, path in audit.file_parts(contract).items()}
        if in_place:
            rows = scan([*files.values()], contract, {"file_key": [*files]})
            connection.execute(f"create view raw.{contract.name} as {rows}")
        else:
            _load_files(connection, contract, ("file_key",), [(path, (key,)) for key, path in files.items()])
    if any(audit.parser_version and audit.parser_version < _FIRST_PARSER_THAT_MASKS for audit in audits):
        mask_passwords(connection, [f"raw.{contract.name}" for contract in (*AUDIT_TABLES, *FILE_TABLES)])


def mask_passwords(connection: Connection, tables: Iterable[str]) -> None:
    """Mask the passwords in listed URLs, which release 0.2.0 stored as they were written."""
    pattern = literal(project_var("password_pattern"))
    for table in tables:
        rows = connection.sql(f"from {table}")
        texts = [f'"{name}"' for name, kind in zip(rows.columns, rows.types, strict=True) if "VARCHAR" in str(kind)]
        text = f"concat_ws(' ', {', '.join(texts)})"
        found = f"from {table} where contains({text}, '@') and regexp_matches({text}, {pattern})"
        if leaking := connection.sql(found).to_arrow_table():
            connection.execute(f"delete {found}")
            connection.from_arrow(masked_table(leaking)).insert_into(table)


def _load_files(connection: Connection, contract: Contract, names: Sequence[str], files: Sequence[_Labelled]) -> None:
    """Replace a raw table with the rows of these files, each preceded by its file's labels under `names`.

    Arrow reads the tiny files, because DuckDB takes four times as long to open one.
    """
    tiny: list[_Labelled] = []
    large: list[_Labelled] = []
    for path, labels in files:
        (tiny if path.stat().st_size < _TINY_BYTES else large).append((path, labels))
    if large:
        columns = {name: [labels[index] for _, labels in large] for index, name in enumerate(names)}
        load_query(connection, contract, scan([path for path, _ in large], contract, columns))
    else:
        load_nothing(connection, contract, names)
    for start in range(0, len(tiny), _FILES_AT_ONCE):
        tables = (_labelled_rows(file, contract, names) for file in tiny[start : start + _FILES_AT_ONCE])
        connection.from_arrow(pa.concat_tables(tables).combine_chunks()).insert_into(f"raw.{contract.name}")


def _labelled_rows(file: _Labelled, contract: Contract, names: Sequence[str]) -> pa.Table:
    path, labels = file
    rows = read_rows([path], contract)
    columns = [pa.repeat(label, rows.num_rows) for label in labels]
    return pa.table([*columns, *rows.columns], names=[*names, *rows.column_names])
