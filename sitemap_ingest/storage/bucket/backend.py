"""Stored files as objects in a bucket, with a disposable cache on this machine's disk."""

from __future__ import annotations

import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from platformdirs import user_cache_path

from sitemap_ingest.storage.backend import Backend, Entry, Expected, Item, Listing, Result, Version, file_lock
from sitemap_ingest.storage.bucket import cache as copies
from sitemap_ingest.storage.bucket import leases
from sitemap_ingest.storage.bucket.objects import ChangedError, Objects, version_of
from sitemap_ingest.storage.files import partial_file, storage_errors

if TYPE_CHECKING:
    from obstore import ObjectMeta

_REQUESTS_AT_ONCE = 16


class Bucket(Backend):
    """The files below an address. `root` is their folder in the cache, which several processes may share."""

    is_remote = True

    def __init__(self, address: str, root: Path) -> None:
        self.root = root
        self._objects = Objects(address)
        self._require_conditions = cache(lambda: self._objects.require_conditions(leases.PROBE))
        self._leases: dict[Path, leases.Lease] = {}
        self._checked: set[Path] = set()  # the immutable files that this process has seen in the bucket
        self._snapshots: list[None] = []
        self._answers: dict[object, Any] = {}
        self._is_tidy = threading.Lock()

    def address(self, path: Path) -> str:
        return f"{self._objects.address}/{self._key(path)}".removesuffix("/")

    def listing(self, folder: Path) -> Listing:
        files, folders = self._remembered(("list", folder), lambda: self._objects.list(self._key(folder)))
        return Listing(sorted(files), sorted(folders))

    def entry(self, path: Path) -> Entry | None:
        listed = self._answers.get(("list", path.parent)) if self._snapshots else None
        stored = listed[0].get(path.name) if listed else self._head(path)
        return Entry(stored["size"], stored["last_modified"].timestamp()) if stored else None

    def version(self, path: Path) -> Version:
        return version_of(stored) if (stored := self._head(path)) else None

    def fetch(self, path: Path, *, is_immutable: bool = False) -> Path:
        with storage_errors(self.root):
            if not is_immutable:
                self._remembered(("fetch", path), lambda: self._download(path, self._replacing_copy(path)))
            elif not (path in self._checked and copies.cached_version(path)) and self._download(path, nullcontext()):
                self._checked.add(path)
        return path

    def peek(self, path: Path, size: int) -> bytes:
        length = stored.size if (stored := self.entry(path)) else 0
        span = (max(length + size, 0), length) if size < 0 else (0, min(size, length))
        return self._objects.read(self._key(path), span)[0] if length else b""

    @contextmanager
    def replacing(self, path: Path, *, durable: bool = True, is_immutable: bool = False) -> Iterator[Path]:
        with partial_file(path) as partial:
            yield partial
            with nullcontext() if is_immutable else self._replacing_copy(path), self._changing():
                copies.keep(partial, path, self._objects.put(self._key(path), partial))
        if is_immutable:
            self._checked.add(path)

    def store_database(self, source: Path, path: Path, expected: Expected = False) -> Version:
        with self._replacing_copy(path), self._changing(), partial_file(path) as partial:
            version = self._objects.put(self._key(path), source, expected)
            copies.keep(shutil.copyfile(source, partial), path, version)
        return version

    def append(self, path: Path, data: bytes) -> None:
        """What was sent must be recorded even if the lock was lost meanwhile, so this keeps another's lines too."""
        with self._changing():
            while True:
                content, version = self._objects.read(self._key(path))
                with suppress(ChangedError):
                    self._objects.put(self._key(path), content[: content.rfind(b"\n") + 1] + data, version)
                    return

    def rename(self, path: Path, target: Path) -> None:
        with self._changing():
            self._objects.rename(self._key(path), self._key(target))
        copies.drop(path)

    def delete(self, paths: Sequence[Path]) -> None:
        with self._changing():
            self.each(self._objects.delete, map(self._key, paths))
        for path in paths:
            copies.drop(path)

    def delete_folder(self, folder: Path) -> None:
        with self._changing():
            self._objects.delete_below(self._key(folder))
        shutil.rmtree(folder, ignore_errors=True)

    @contextmanager
    def locked(self, path: Path, timeout: float = -1, *, is_shared: bool = False) -> Iterator[object]:
        """The file lock keeps the processes that share the cache apart, even if one has lost its lease."""
        with file_lock(path, is_shared=is_shared).acquire(timeout), ExitStack() as held:
            if path not in self._leases:
                self._require_conditions()
                self._tidy()
                (lease := self._lease(path)).acquire(timeout)
                self._leases[path] = lease
                held.callback(lambda: self._leases.pop(path).release())
                self._answers = {}
            with self.snapshot():
                yield None

    def is_locked(self, path: Path) -> bool:
        return self._lease(path).is_taken()

    def confirm(self, lock: Path) -> None:
        self._leases[lock].renew()

    @contextmanager
    def snapshot(self) -> Iterator[object]:
        if not self._snapshots:
            self._answers = {}
        self._snapshots.append(None)
        try:
            yield None
        finally:
            self._snapshots.pop()

    def activity(self) -> object:
        return self._objects.list(leases.FOLDER)[0]

    def each(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        if len(items := list(items)) < 2:
            return list(map(function, items))
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE, thread_name_prefix="bucket") as pool:
            return list(pool.map(function, items))

    def _key(self, path: Path) -> str:
        return "/".join(path.relative_to(self.root).parts)

    def _head(self, path: Path) -> ObjectMeta | None:
        return self._remembered(("head", path), lambda: self._objects.head(self._key(path)))

    def _lease(self, path: Path) -> leases.Lease:
        """The name is a hash, so that a site which is deleted leaves no trace here."""
        return leases.Lease(self._objects, hashlib.sha256(self._key(path).encode()).hexdigest()[:16])

    def _download(self, path: Path, lock: AbstractContextManager[object]) -> Version:
        with lock, partial_file(path) as partial:
            version = self._objects.download(self._key(path), partial, unless=copies.cached_version(path))
            if version is None:
                copies.drop(path)
            elif partial.exists():
                copies.keep(partial, path, version)
        return version

    def _replacing_copy(self, path: Path) -> AbstractContextManager[object]:
        """Keep another process from putting an older download in the place of a newer file."""
        return file_lock(path.with_name(f".{path.name}.lock"))

    def _remembered(self, question: object, ask: Callable[[], Result]) -> Result:
        # A write or a new lease replaces the dictionary, so an answer from before either goes into the old one.
        answers = self._answers if self._snapshots else {}
        if question not in answers:
            answers[question] = ask()
        return cast(Result, answers[question])

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._answers = {}

    def _tidy(self) -> None:
        if self._is_tidy.acquire(blocking=False):
            copies.drop_unused(self.root)


def open_bucket(address: str) -> Bucket:
    """Return this process's one backend for an address, which knows the leases that the process holds."""
    endpoint = os.environ.get("AWS_ENDPOINT_URL") or os.environ.get("AWS_ENDPOINT")
    name = hashlib.sha256(f"{address} {endpoint}".encode()).hexdigest()[:16]
    return _open(address, user_cache_path("sitemap-audit").absolute() / name)


@cache
def _open(address: str, root: Path) -> Bucket:
    with storage_errors(root):
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Bucket(address, root)
