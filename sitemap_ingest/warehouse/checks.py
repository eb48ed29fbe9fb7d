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
    """Validate `select * from <rows>` in pieces, so that memory stays bounded."""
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
    return Checked(count)


def require(results: Mapping[str, Checked]) -> None:
    """Raise if any table broke its contract."""
    if errors := [result.error for result in results.values() if result.error]:
        raise ContractError(" ".join(errors))
