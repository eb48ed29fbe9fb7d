"""What a contract is: one list of columns, from which the Arrow and the pandera schema both follow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pyarrow as pa

TEXT = pa.string()
TEXTS = pa.list_(TEXT)
INTEGER = pa.int64()
NUMBER = pa.float64()
FLAG = pa.bool_()
INSTANT = pa.timestamp("us", tz="UTC")


def record(**fields: pa.DataType) -> pa.DataType:
    """Return the type of a struct with these fields."""
    return pa.struct(list(fields.items()))


def records(**fields: pa.DataType) -> pa.DataType:
    """Return the type of a list of structs with these fields."""
    return pa.list_(record(**fields))


@dataclass(frozen=True)
class Column:
    """One column. Published columns leave `description` empty, because their dbt model holds it."""

    name: str
    type: pa.DataType
    description: str = ""
    required: bool = False
    values: tuple[str, ...] | None = None
    between: tuple[float, float] | None = None
    backfill: str = "null"  # of a published column: SQL for its value in rows that were stored without it


@dataclass(frozen=True)
class Contract:
    """The columns of one table, in order. No two rows have the same values in the columns of `key`."""

    name: str
    description: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()

    @cached_property
    def schema(self) -> pa.Schema:
        """The Arrow schema."""
        return pa.schema([(column.name, column.type) for column in self.columns])

    def table(self, rows: Iterable[Mapping[str, Any]] = ()) -> pa.Table:
        """Return these rows as a table. A column that a row leaves out is NULL."""
        listed = list(rows)
        return pa.Table.from_pylist(listed, schema=self.schema) if listed else self._empty

    @cached_property
    def _empty(self) -> pa.Table:
        return self.schema.empty_table()

    def table_of_columns(self, columns: Mapping[str, pa.Array]) -> pa.Table:
        """Return these arrays of equal length as a table. A column that is left out is NULL."""
        length = len(next(iter(columns.values())))
        arrays = [columns[each.name] if each.name in columns else pa.nulls(length, each.type) for each in self.columns]
        return pa.Table.from_arrays(arrays, schema=self.schema)

    def preceded_by(self, *columns: Column) -> Contract:
        """Return the contract of this table with further columns in front. They join its key, if it has one."""
        key = (*(column.name for column in columns), *self.key) if self.key else ()
        return replace(self, columns=(*columns, *self.columns), key=key)
