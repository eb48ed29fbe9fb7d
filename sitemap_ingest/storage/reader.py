"""The one reader of stored rows. It takes columns by name, so that data outlives the schema that wrote it.

A column or struct field that a file lacks is NULL, and one that the contract lacks is left out.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.errors import StorageError

_Rows = TypeVar("_Rows", pa.Table, pa.RecordBatch)


class DamagedFileError(StorageError):
    """A stored file is missing, or its bytes are not those that were written."""


def conform(rows: _Rows, contract: Contract, columns: Sequence[str] | None = None) -> _Rows:
    """Return rows with the contract's columns and types, or with only the named columns."""
    schema = pa.schema(map(contract.schema.field, columns)) if columns else contract.schema
    present = set(rows.schema.names)
    arrays = [
        _as(rows[field.name], field.type) if field.name in present else pa.nulls(rows.num_rows, field.type)
        for field in schema
    ]
    return type(rows).from_arrays(arrays, schema=schema)


def read_rows(paths: Sequence[Path], contract: Contract, columns: Sequence[str] | None = None) -> pa.Table:
    """Return the rows of these Parquet files, of which there may be none."""
    tables = [_read(path, columns) for path in paths] or [contract.table()]
    return pa.concat_tables(conform(table, contract, columns) for table in tables)


def scan(paths: Sequence[Path], contract: Contract, labels: Mapping[str, Sequence[str]] | None = None) -> str:
    """Return a DuckDB query for the rows of these Parquet files, of which there may be none.

    `labels` adds text columns in front, each with a value for every file: a stored file does not say whose it is.
    """
    from sitemap_ingest.storage.database import literal

    types = {literal(name): literal(kind) for name, kind in sql_types(contract).items()}
    if not paths:
        columns = dict.fromkeys(labels or (), "varchar") | sql_types(contract)
        return f"""select {", ".join(f'null::{kind} as "{name}"' for name, kind in columns.items())} where false"""

    def listed(values: Sequence[object]) -> str:
        return f"[{', '.join(map(literal, values))}]"

    labelled = "".join(
        f"{listed(values)}[file_index::bigint + 1] as {name}, " for name, values in (labels or {}).items()
    )
    schema = ", ".join(f"{name}: {{name: {name}, type: {kind}, default_value: null}}" for name, kind in types.items())
    return (
        f"select {labelled}* from read_parquet({listed(paths)}, hive_partitioning = false, schema = map {{{schema}}})"
    )


def verify(path: Path) -> int:
    """Decode a whole file against its checksums and return its number of rows, or raise DamagedFileError."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            count = sum(int(rows.num_rows) for rows in file.iter_batches(use_threads=False))
            if count != file.metadata.num_rows:
                raise DamagedFileError(f"{path} has lost rows.")
            return count
    except (OSError, pa.ArrowException) as error:
        raise _explained(path, error) from error


def intact_rows(path: Path) -> int | None:
    """Return a file's number of rows, or None if it is gone or damaged."""
    try:
        return verify(path)
    except DamagedFileError:
        return None


@cache
def sql_types(contract: Contract) -> dict[str, str]:
    """Return the DuckDB type of each column."""
    return {column.name: _sql_type(column.type) for column in contract.columns}


def _as(column: pa.Array, kind: pa.DataType) -> pa.Array:
    return column if column.type == kind else column.cast(kind)


def _sql_type(kind: pa.DataType) -> str:
    if pa.types.is_list(kind):
        return f"{_sql_type(kind.value_type)}[]"
    if pa.types.is_struct(kind):
        return f"""struct({", ".join(f'"{field.name}" {_sql_type(field.type)}' for field in kind)})"""
    if pa.types.is_timestamp(kind):
        return "timestamptz"
    return {"int64": "bigint", "uint64": "ubigint", "date32[day]": "date"}.get(str(kind), str(kind))


def _read(path: Path, columns: Sequence[str] | None) -> pa.Table:
    # `pq.read_table` would also import the dataset machinery, which is slow to start.
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            return file.read(columns)
    except (OSError, pa.ArrowException) as error:
        raise _explained(path, error) from error


def _explained(path: Path, error: Exception) -> Exception:
    """An I/O error or a lack of memory is passed on, because it does not mean that the file is damaged."""
    if isinstance(error, FileNotFoundError):
        return DamagedFileError(f"{path} is missing.")
    if isinstance(error, MemoryError) or getattr(error, "errno", None):
        return error
    return DamagedFileError(f"{path} is damaged: {' '.join(str(error).split())}")
