"""Hold a DuckDB table against its contract."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.errors import ContractError
from sitemap_ingest.storage.database import Connection

_ROWS_AT_A_TIME = 200_000


@dataclass(frozen=True)
class Checked:
    """How many rows were looked at, and how they break the contract if they do."""

    row_count: int
    error: str | None = None


def check_table(connection: Connection, contract: Contract, rows: str) -> Checked:
    """Validate `select * from <rows>` in pieces, so that memory stays bounded, and check its key."""
    from sitemap_ingest.contracts.validation import validate

    pieces = connection.sql(f"select * from {rows}").to_arrow_reader(_ROWS_AT_A_TIME)
    count = 0
    try:
        for piece in pieces:
            count += piece.num_rows
            validate(contract, pa.Table.from_batches([piece]))
        if not count:
            validate(contract, pieces.schema.empty_table())
    except ContractError as error:
        return Checked(count, str(error))
    finally:
        pieces.close()
    return Checked(count, repeated_key(connection, contract, rows) if count and contract.key else None)


def repeated_key(connection: Connection, contract: Contract, rows: str) -> str | None:
    """Say so if two of the rows have the same key."""
    key = ", ".join(f'"{name}"' for name in contract.key)
    # Hashes need a tenth of the memory, so the keys themselves are compared only when two hashes meet.
    if connection.execute(f"select count(*) = count(distinct hash({key})) from {rows}").fetchall()[0][0]:
        return None
    query = f"select row({key})::varchar from {rows} group by {key} having count(*) > 1 limit 1"
    repeated = connection.execute(query).fetchall()
    return f"The table {contract.name} has several rows with the key ({key}) = {repeated[0][0]}." if repeated else None


def require(results: Mapping[str, Checked]) -> None:
    """Raise if any table broke its contract."""
    if errors := [result.error for result in results.values() if result.error]:
        raise ContractError(" ".join(errors))
