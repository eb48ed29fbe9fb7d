"""The append-only record of what was sent: one file of JSON lines for each site.

A record counts once its newline is written. Bytes after the last newline are a half-written record, or space reserved
for the next one. They are ignored and overwritten.
"""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import pyarrow as pa
from filelock import Timeout

from sitemap_ingest.contracts.contract import INSTANT, Contract
from sitemap_ingest.contracts.ledger import ALERTS, SUBMISSIONS
from sitemap_ingest.errors import StorageError
from sitemap_ingest.storage.backend import DISK, Backend

FORMAT = 1
LOCK_TIMEOUT = 900.0
# More bytes than any record needs, not counting its subject.
ROOM = 4096

Record = dict[str, Any]

_log = logging.getLogger(__name__)


def fingerprint(*secrets: str) -> str:
    """Return a hash that identifies a destination without revealing its address."""
    return hashlib.sha256("\n".join(secrets).encode()).hexdigest()[:32]


class Journal:
    """One site's records, oldest first. Only a journal from `Ledger.locked` may be written to."""

    def __init__(self, path: Path, backend: Backend) -> None:
        self._path = path
        self._backend = backend
        try:
            content = backend.fetch(path).read_bytes()
        except FileNotFoundError:
            content = b""
        except OSError as error:
            raise _unusable(path, error) from None
        self._records = list(_parse(backend.address(path), content[: content.rfind(b"\n") + 1]))

    def find(self, kind: str, **values: object) -> list[Record]:
        """Return the records of this kind that have these values."""
        wanted = {"kind": kind, **values}.items()
        return [record for record in self._records if wanted <= record.items()]

    def reserve(self, subject: str = "") -> None:
        """Reserve space for the next record, so that a full disk or a lost lock is noticed before sending."""
        self._write_tail(b" " * (ROOM + len(json.dumps(subject))))
        self._backend.confirm(self._path.with_suffix(".lock"))

    def append(self, kind: str, **values: object) -> None:
        """Add a record. It is stored when this returns."""
        line = json.dumps({"format": FORMAT, "kind": kind, **values}, separators=(",", ":")).encode() + b"\n"
        self._write_tail(line)
        self._records.append(json.loads(line))

    def _write_tail(self, tail: bytes) -> None:
        try:
            self._backend.append(self._path, tail)
        except OSError as error:
            raise _unusable(self._path, error) from None


class Ledger:
    """The journals of all sites. The folder is made when something is first sent."""

    def __init__(self, folder: Path | str, backend: Backend = DISK) -> None:
        self.folder = Path(folder)
        self._backend = backend

    def read(self, site_id: str) -> Journal:
        """Return a site's records as they stand, without waiting for a run that is sending."""
        return Journal(self.folder / f"{site_id}.jsonl", self._backend)

    @contextmanager
    def locked(self, site_id: str) -> Iterator[Journal]:
        """Yield a site's journal, keeping every other process and thread from sending for that site."""
        with ExitStack() as held:
            try:
                held.enter_context(self._backend.locked(self.folder / f"{site_id}.lock", LOCK_TIMEOUT))
            except Timeout:
                raise StorageError(f"Another run is still sending for {site_id}. Try again when it ends.") from None
            except OSError as error:
                raise _unusable(self.folder, error) from None
            yield self.read(site_id)

    def forget(self, site_id: str) -> None:
        """Delete a site's records."""
        self._backend.delete([self.folder / f"{site_id}.jsonl"])

    def table(self, contract: Contract) -> pa.Table:
        """Return every site's alerts or submissions, by site and then in the order sent."""
        names = [name for name in self._backend.listing(self.folder).files if name.endswith(".jsonl")]
        journals = self._backend.each(self.read, (name.removesuffix(".jsonl") for name in names))
        (time,) = (column.name for column in contract.columns if column.type == INSTANT)
        return contract.table(
            {**row, time: datetime.fromisoformat(row[time])} for journal in journals for row in _rows(journal, contract)
        )

    def restore(self, contract: Contract, lost: list[Record]) -> None:
        """Record rows again, for the warehouse alone. They do not keep anything from being sent."""
        for site_id, rows in groupby(lost, itemgetter("site_id")):
            with self.locked(site_id) as journal:
                for row in json.loads(json.dumps(list(rows), default=datetime.isoformat)):
                    if contract is ALERTS:
                        journal.append("restored_alert", sent=[row])
                    else:
                        journal.append("restored", **row)


def _rows(journal: Journal, contract: Contract) -> list[Record]:
    if contract is SUBMISSIONS:
        return [*journal.find("restored"), *journal.find("submission")]
    # A message's events stand in the record of what its receiver now knows, so that both are written or neither.
    records = (*journal.find("restored_alert"), *journal.find("alert"))
    return [row for record in records for row in record.get("sent", ())]


def _parse(path: str, content: bytes) -> Iterator[Record]:
    for number, line in enumerate(content.splitlines(), start=1):
        try:
            record = json.loads(line)
            is_newer = record["format"] > FORMAT
        except (ValueError, TypeError, KeyError):
            _log.warning("Line %d of %s is damaged and was skipped. What it recorded may be sent again.", number, path)
            continue
        if is_newer:
            raise StorageError(f"{path} was written by a newer version of sitemap-audit. Upgrade to use it.")
        yield record


def _unusable(path: Path, error: OSError) -> StorageError:
    return StorageError(f"The ledger at {path} cannot be used: {error.strerror}. Check free space and permissions.")
