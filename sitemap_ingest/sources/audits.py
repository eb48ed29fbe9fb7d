"""Load stored audits into the raw tables that the models read."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.contracts.ledger import SUBMISSIONS
from sitemap_ingest.contracts.raw import AUDIT_TABLES, BATCH, FILE_TABLES, RAW_TABLES
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.database import Connection, literal


def load_raw(
    connection: Connection,
    audits: Sequence[StoredAudit],
    *,
    already_built: Collection[str] = (),
    submissions: pa.Table | None = None,
) -> None:
    """Replace the schema `raw` with these audits. Each site's audits come oldest first."""
    connection.execute("create schema if not exists raw")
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
    load_table(connection, SUBMISSIONS, SUBMISSIONS.table() if submissions is None else submissions)
    for contract in AUDIT_TABLES:
        parts = [(path, audit) for audit in audits for path in audit.parts(contract)]
        labels = {"site_id": [audit.site_id for _, audit in parts], "audit_id": [audit.audit_id for _, audit in parts]}
        _load_files(connection, contract, [path for path, _ in parts], labels)
    for contract in FILE_TABLES:
        files = {key: path for audit in audits for key, path in audit.file_parts(contract).items()}
        _load_files(connection, contract, list(files.values()), {"file_key": list(files)})


def load_table(connection: Connection, contract: Contract, rows: pa.Table) -> None:
    """Replace one raw table with these rows."""
    connection.register("arriving", rows)
    connection.execute(f"create or replace table raw.{contract.name} as select * from arriving")
    connection.unregister("arriving")


def _load_files(connection: Connection, contract: Contract, paths: list[Path], labels: dict[str, list[str]]) -> None:
    """Load Parquet files. `labels` has a value for each file, because a stored file does not say whose it is."""
    if not paths:
        load_table(connection, contract, RAW_TABLES[contract.name].table())
        return
    labelled = ", ".join(f"{_list(values)}[file_index::bigint + 1] as {name}" for name, values in labels.items())
    columns = ", ".join(f'"{column.name}"' for column in contract.columns)
    connection.execute(
        f"create or replace table raw.{contract.name} as select {labelled}, {columns} "
        f"from read_parquet({_list(paths)}, hive_partitioning = false)"
    )


def _list(values: Sequence[object]) -> str:
    return f"[{', '.join(map(literal, values))}]"
