"""A transaction in Postgres, through ADBC, and what its errors mean to a user."""

from __future__ import annotations

import re
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import unquote

import pyarrow as pa

from sitemap_ingest.errors import StorageError
from sitemap_ingest.warehouse.postgres.names import SCHEMA

if TYPE_CHECKING:
    from adbc_driver_manager.dbapi import Cursor

_Result = TypeVar("_Result")

# The export holds the writer's lock, so it must not wait for ever for a silent server, or for an analyst's lock.
_CONNECTION = {"connect_timeout": 15, "keepalives_idle": 30, "tcp_user_timeout": 120_000, "client_encoding": "utf8"}
_SESSION = {"lock_timeout": "60s", "client_min_messages": "error", "standard_conforming_strings": "on"}
# What the driver and libpq add to a message, which may quote the address or a row.
_NOISE = re.compile(
    r"^.*?(ERROR: +|Failed to connect: )|^\w+: (\[libpq\] )?|\s*(\n\s*\n|Query was|DETAIL:|CONTEXT:|\.? SQLSTATE).*",
    re.DOTALL,
)


class PostgresError(StorageError):
    """The tables could not be written to Postgres."""


class Server:
    """An open transaction."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor

    def run(self, *statements: str) -> None:
        """Run statements that give no rows."""
        for statement in statements:
            self._cursor.execute(statement)

    def ask(self, query: str) -> list[tuple[Any, ...]]:
        """Return the rows of a query."""
        self._cursor.execute(query)
        return list(self._cursor.fetchall())

    def append(self, table: str, rows: pa.RecordBatchReader) -> None:
        """Copy rows into a table of our schema."""
        self._cursor.adbc_ingest(table, rows, mode="append", db_schema_name=SCHEMA)


def in_transaction(url: str, work: Callable[[Server], _Result]) -> _Result:
    """Do the work and commit it, or raise PostgresError and change nothing."""
    if not find_spec("adbc_driver_postgresql"):
        raise PostgresError(
            "export_postgres needs the `postgres` extra. Install sitemap-audit again with `[postgres]`."
        )
    from adbc_driver_postgresql import dbapi

    defaults = "&".join(f"{name}={value}" for name, value in _CONNECTION.items() if f"{name}=" not in url)
    try:
        with dbapi.connect(f"{url}{'&' if '?' in url else '?'}{defaults}") as connection, connection.cursor() as cursor:
            server = Server(cursor)
            server.run(*(f"set local {name} = '{value}'" for name, value in _SESSION.items()))
            result = work(server)
            connection.commit()
            return result
    except dbapi.Error as error:
        cause = _without_secrets(" ".join(_NOISE.sub("", str(error)).split()), url)
    # Raised outside the handler, so that the driver's own words reach no log.
    raise PostgresError(
        f"The tables were not written to Postgres, which keeps its last ones. {cause.rstrip('.?')}. "
        "Check export_postgres and the server. The next run catches up."
    )


def _without_secrets(text: str, url: str) -> str:
    for password in filter(None, re.findall(r"(?<=//)[^:/]*:(.*)@", url) + re.findall(r"password=([^&]*)", url)):
        text = text.replace(password, "***").replace(unquote(password), "***")
    return text
