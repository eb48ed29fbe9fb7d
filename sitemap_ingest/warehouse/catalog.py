"""What a DuckDB file holds."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from sitemap_ingest.storage.database import connect

_QUERY = """
    select
        table_name,
        list((column_name, data_type) order by column_index),
        any_value(table_oid) in (select table_oid from duckdb_tables())
    from duckdb_columns()
    where database_name = current_database() and schema_name = 'main' and not internal
    group by table_name
"""


@dataclass(frozen=True)
class Relation:
    """A table, or a view, which has no row count because counting would run it."""

    columns: list[tuple[str, str]]  # name and type
    row_count: int | None


def relations(database: Path) -> dict[str, Relation]:
    """Return the tables and views of the default schema, by name."""
    with connect(database, read_only=True) as connection:
        return {
            name: Relation(
                columns, connection.sql(f'select count(*) from "{name}"').fetchall()[0][0] if is_table else None
            )
            for name, columns, is_table in connection.sql(_QUERY).fetchall()
        }
