"""Create the tables, and give them their columns, keys and comments. What a team has added stays."""

from __future__ import annotations

from collections.abc import Mapping

import pyarrow as pa

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.storage.database import literal
from sitemap_ingest.warehouse.postgres.names import SCHEMA, postgres_type
from sitemap_ingest.warehouse.postgres.server import Server

# A site decides how long these are, and an index takes no value over 2,704 bytes. So a key holds their MD5.
_UNBOUNDED = frozenset(
    {"url", "url_key", "from_url", "to_url", "media_url", "subject", "subject_ref", "message", "segment", "name"}
)
_OF_THE_SCHEMA = f"relnamespace in (select oid from pg_namespace where nspname = '{SCHEMA}')"
# The comment of each table, under the column '', and of each column.
_COMMENTS = f"""
    select relname::text, attname::text, col_description(attrelid, attnum)
    from pg_attribute inner join pg_class on attrelid = pg_class.oid
    where {_OF_THE_SCHEMA} and attnum > 0 and not attisdropped
    union all
    select relname::text, '', obj_description(oid, 'pg_class') from pg_class where {_OF_THE_SCHEMA}
"""
_PRIMARY_KEYS = f"""
    select relname::text from pg_index inner join pg_class on indrelid = pg_class.oid
    where indisprimary and {_OF_THE_SCHEMA}
"""


class Tables:
    """The tables of our schema. Nothing is altered that is right already, since altering locks readers out."""

    def __init__(self, server: Server) -> None:
        self._server = server
        # Creating a schema takes a right on the database, even if it exists.
        if not server.ask(f"select 1 from pg_namespace where nspname = '{SCHEMA}'"):
            server.run(f"create schema {SCHEMA}")
        self._comments = {(table, column): comment for table, column, comment in server.ask(_COMMENTS)}
        self._with_primary_key = {name for (name,) in server.ask(_PRIMARY_KEYS)}

    def shape(self, name: str, schema: pa.Schema, comments: Mapping[tuple[str, str | None], str]) -> bool:
        """Give a table these columns and their comments, and return whether it lacked any column."""
        table = f'{SCHEMA}."{name}"'
        columns = [
            f'"{each.name}" {postgres_type(each.type)}' for each in schema if (name, each.name) not in self._comments
        ]
        if (name, "") not in self._comments:
            self._server.run(f"create table {table} ({', '.join(columns)})")
        elif columns:
            self._server.run(f"alter table {table} {', '.join(f'add {column}' for column in columns)}")
        for column in ("", *schema.names):
            if (text := comments.get((name, column or None))) and text != self._comments.get((name, column)):
                subject = f'column {table}."{column}"' if column else f"table {table}"
                self._server.run(f"comment on {subject} is {literal(text)}")
        return bool(columns)

    def add_key(self, contract: Contract) -> None:
        """Add a primary key, or a unique index where a value may be long or NULL, unless the table has it."""
        table, key = f'{SCHEMA}."{contract.name}"', f"{contract.name}_key"
        if (key, "") in self._comments:
            return
        columns = ", ".join(f'md5("{name}")' if name in _UNBOUNDED else f'"{name}"' for name in contract.key)
        is_plain = all(
            each.required and each.name not in _UNBOUNDED for each in contract.columns if each.name in contract.key
        )
        if is_plain and contract.name not in self._with_primary_key:
            self._server.run(f'alter table {table} add constraint "{key}" primary key ({columns})')
        else:
            self._server.run(f'create unique index "{key}" on {table} ({columns})')
