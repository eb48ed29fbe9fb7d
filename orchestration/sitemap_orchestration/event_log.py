"""Dagster's SQLite event log, kept open.

Dagster opens the file, syncs it to disk and closes it for every event, which is half of a small run's time.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import sqlalchemy
from dagster._core.storage.event_log.sqlite.sqlite_event_log import SqliteEventLogStorage

_SECONDS_TO_WAIT_FOR_A_LOCK = 60


class OpenEventLog(SqliteEventLogStorage):
    """Writes the same files as its base class, which the web server and the daemon use."""

    def __init__(self, **options: Any) -> None:
        self._engines: dict[str, sqlalchemy.Engine] = {}
        super().__init__(**options)

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    def dispose(self) -> None:
        for engine in self._engines.values():
            engine.dispose()
        super().dispose()

    @contextmanager
    def _connect(self, shard: str) -> Iterator[sqlalchemy.Connection]:
        if shard not in self._engines:
            with super()._connect(shard):  # creates the tables
                self._engines[shard] = sqlalchemy.create_engine(
                    self.conn_string_for_shard(shard), creator=lambda: self._open(shard)
                )
        with self._db_lock, self._engines[shard].begin() as connection:
            yield connection

    def _open(self, shard: str) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path_for_shard(shard), _SECONDS_TO_WAIT_FOR_A_LOCK, check_same_thread=False)
        # With a write-ahead log, a power cut can then lose the last events but cannot damage the file.
        connection.execute("pragma synchronous = normal")
        return connection
