"""Enforce a contract with pandera. Importing this module takes half a second, so one-shot audits do not."""

from __future__ import annotations

import threading
from functools import cache

import pandera.errors
import pandera.pyarrow as pandera_arrow
import pyarrow as pa

from sitemap_ingest.contracts.contract import Column, Contract
from sitemap_ingest.errors import ContractError

# pandera registers its backends on first use, and keeps its configuration in a global.
_ONE_AT_A_TIME = threading.Lock()


def validate(contract: Contract, rows: pa.Table) -> None:
    """Raise ContractError unless the rows have exactly the contract's columns, types and values."""
    try:
        with _ONE_AT_A_TIME:
            pandera_schema(contract).validate(_flattened(rows))
    except (pandera.errors.SchemaError, pandera.errors.SchemaErrors) as error:
        raise ContractError(f"The table {contract.name} breaks its contract: {str(error)[:500]}") from error


@cache
def pandera_schema(contract: Contract) -> pandera_arrow.DataFrameSchema:
    """Return the pandera schema of a contract."""
    columns = {column.name: _pandera_column(column) for whole in contract.columns for column in _fields(whole)}
    return pandera_arrow.DataFrameSchema(columns, name=contract.name, strict=True, ordered=True)


def _pandera_column(column: Column) -> pandera_arrow.Column:
    checks = []
    if column.values:
        checks.append(pandera_arrow.Check.isin(list(column.values)))
    if column.between:
        checks.append(pandera_arrow.Check.in_range(*column.between))
    return pandera_arrow.Column(column.type, checks, nullable=not column.required, description=column.description)


def _fields(column: Column) -> list[Column]:
    """pandera cannot take a struct column, so one is checked through its fields."""
    if not pa.types.is_struct(column.type):
        return [column]
    return [Column(f"{column.name}.{field.name}", field.type) for field in column.type]


def _flattened(rows: pa.Table) -> pa.Table:
    return rows.flatten() if any(pa.types.is_struct(field.type) for field in rows.schema) else rows
