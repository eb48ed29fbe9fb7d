"""Locks in a bucket. A lease is an object that its holder keeps rewriting, and that is empty while it is free.

Every write of one is conditional on its last version, so only one contender wins. Its age is measured by the store's
clock, so the machines' clocks need not agree.
"""

from __future__ import annotations

import threading
import time
import uuid
from contextlib import suppress
from typing import TYPE_CHECKING

from filelock import Timeout

from sitemap_ingest.errors import StorageError
from sitemap_ingest.storage.backend import Version
from sitemap_ingest.storage.bucket.objects import ChangedError, Objects, version_of

if TYPE_CHECKING:
    from obstore import ObjectMeta

FOLDER = "leases"
# Written to read the store's clock, and to test its conditional writes.
PROBE = f"{FOLDER}/probe"
SECONDS_TO_EXPIRE = 30.0
_RENEWALS = 4  # in that time
_SECONDS_BETWEEN_TRIES = 1.0


class Lease:
    """One process's claim on one lock."""

    def __init__(self, objects: Objects, name: str) -> None:
        self._objects = objects
        self._key = f"{FOLDER}/{name}"
        self._version: Version = None
        self._clock_offset: float | None = None
        self._is_lost = False
        self._writing = threading.Lock()
        self._is_over = threading.Event()

    def is_taken(self) -> bool:
        """Whether a living process holds it."""
        return self._is_alive(self._objects.head(self._key))

    def acquire(self, timeout: float) -> None:
        """Take it and keep it alive, or raise `filelock.Timeout`. A negative timeout waits for as long as it takes."""
        deadline = time.monotonic() + timeout
        while not self._take():
            if timeout >= 0 and time.monotonic() >= deadline:
                raise Timeout(self._key)
            time.sleep(_SECONDS_BETWEEN_TRIES)
        threading.Thread(target=self._keep_alive, daemon=True, name="lease").start()

    def renew(self) -> None:
        """Prove that it is still ours, and start its time anew."""
        with self._writing:
            if not (self._is_lost or self._is_over.is_set()):
                self._is_lost = not self._write(uuid.uuid4().hex.encode())
            if self._is_lost:
                raise StorageError(
                    f"This run has lost its lease on {self._objects.address} to another, after it was paused or cut "
                    f"off for over {SECONDS_TO_EXPIRE:.0f} seconds. It stores no more. Run again if need be."
                )

    def release(self) -> None:
        """Free it. If the store cannot be told, it expires."""
        with self._writing, suppress(StorageError):
            self._is_over.set()
            self._write(b"")

    def _take(self) -> bool:
        stored = self._objects.head(self._key)
        self._version = version_of(stored) if stored else None
        return not self._is_alive(stored) and self._write(uuid.uuid4().hex.encode())

    def _write(self, token: bytes) -> bool:
        """The token is new each time, or the version would not change."""
        with suppress(ChangedError):
            self._version = self._objects.put(self._key, token, self._version)
            return True
        return False

    def _is_alive(self, stored: ObjectMeta | None) -> bool:
        if not (stored and stored["size"]):
            return False
        if self._clock_offset is None:
            self._objects.put(PROBE, uuid.uuid4().bytes)
            self._clock_offset = (self._objects.head(PROBE) or stored)["last_modified"].timestamp() - time.monotonic()
        return time.monotonic() + self._clock_offset - stored["last_modified"].timestamp() < SECONDS_TO_EXPIRE

    def _keep_alive(self) -> None:
        while not (self._is_over.wait(SECONDS_TO_EXPIRE / _RENEWALS) or self._is_lost):
            # The holder learns of a failure when it next confirms the lease.
            with suppress(StorageError):
                self.renew()
