"""How the published tables are written in Postgres."""

from __future__ import annotations

import pyarrow as pa

SCHEMA = "sitemap_audit"

_TYPES = {"string": "text", "int64": "bigint", "double": "double precision", "bool": "boolean", "date32[day]": "date"}


def postgres_type(kind: pa.DataType) -> str:
    """Return the type of a column. Lists and structs become JSON."""
    if pa.types.is_nested(kind):
        return "jsonb"
    return "timestamptz" if pa.types.is_timestamp(kind) else _TYPES[str(kind)]
