"""The one interface to stored files, and its backend for a folder. `bucket/` has the other.

Every stored file has a local path, since DuckDB, Arrow and dbt read from disk. In a folder that is the file itself. For
a bucket it is a place in the cache, which `fetch` fills.
"""

from __future__ import annotations

import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from filelock import FileLock, Timeout

from sitemap_ingest.storage.files import copy_file, replacing

Item = TypeVar("Item")
Result = TypeVar("Result")

# Names one state of a stored file. None stands for no file, and in a folder for any.
Version = str | None
# What a write may replace: only one version, or whatever is there.
Expected = Version | Literal[False]


class Entry(NamedTuple):
    """A stored file's size, and the Unix time of its last change."""

    size: int
    changed_at: float


class Listing(NamedTuple):
    """The names in a folder. One that does not exist has none."""

    files: Sequence[str] = ()
    folders: Sequence[str] = ()


class Backend(ABC):
    """Where a home's files are kept. Every method is thread-safe."""

    is_remote: bool  # whether other machines use the files without sharing this one's disk

    @abstractmethod
    def address(self, path: Path) -> str:
        """Return what users call a stored file."""

    @abstractmethod
    def listing(self, folder: Path) -> Listing:
        """Return what is in a folder."""

    @abstractmethod
    def entry(self, path: Path) -> Entry | None:
        """Describe a file, if it exists."""

    @abstractmethod
    def version(self, path: Path) -> Version:
        """Return a value that changes when another machine replaces the file."""

    @abstractmethod
    def fetch(self, path: Path, *, is_immutable: bool = False) -> Path:
        """Make `path` hold what is stored, or remove it if nothing is, and return it."""

    @abstractmethod
    def peek(self, path: Path, size: int) -> bytes:
        """Return the first bytes of a file, or with a negative size its last. A missing file has none."""

    @abstractmethod
    def replacing(
        self, path: Path, *, durable: bool = True, is_immutable: bool = False
    ) -> AbstractContextManager[Path]:
        """Yield a path to write to, and store it in one step if the block succeeds."""

    @abstractmethod
    def store_database(self, source: Path, path: Path, expected: Expected = False) -> Version:
        """Store a copy of a DuckDB file in one step, if it replaces the expected version, and return the new one."""

    @abstractmethod
    def append(self, path: Path, data: bytes) -> None:
        """Store bytes in place of all that follows a file's last line end. The caller holds the file's lock."""

    @abstractmethod
    def rename(self, path: Path, target: Path) -> None:
        """Give a file another name."""

    @abstractmethod
    def delete(self, paths: Sequence[Path]) -> None:
        """Delete these files, if they exist."""

    @abstractmethod
    def delete_folder(self, folder: Path) -> None:
        """Delete a folder with all that is in it."""

    @abstractmethod
    def locked(self, path: Path, timeout: float = -1, *, is_shared: bool = False) -> AbstractContextManager[object]:
        """Hold a lock, or raise `filelock.Timeout`. With `is_shared`, all threads of this process hold it together."""

    @abstractmethod
    def is_locked(self, path: Path) -> bool:
        """Whether another process holds a lock."""

    @abstractmethod
    def confirm(self, lock: Path) -> None:
        """Raise if this process has lost a lock. Call it just before a write that needs the lock."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[object]:
        """Let the block reuse its own answers, and so miss what others store meanwhile. Every lock does that too."""

    @abstractmethod
    def activity(self) -> object | None:
        """Return a value that changes whenever any lock is taken or released, or None if looking at files is free."""

    @abstractmethod
    def each(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Map a function that mostly waits for this backend, concurrently if that helps."""

    def read_text(self, path: Path) -> str:
        """Return a stored text, or raise FileNotFoundError."""
        return self.fetch(path).read_text(encoding="utf-8")

    def write_text(self, path: Path, text: str, *, is_immutable: bool = False) -> None:
        """Store a text in one step."""
        with self.replacing(path, is_immutable=is_immutable) as partial:
            partial.write_text(text, encoding="utf-8")

    def fetch_rows(self, paths: Iterable[Path]) -> list[Path]:
        """Fetch files that never change."""
        return self.each(lambda path: self.fetch(path, is_immutable=True), paths)


class Disk(Backend):
    """Files in a folder. The operating system keeps the locks, so a living process cannot lose one."""

    is_remote = False

    def address(self, path: Path) -> str:
        return str(path)

    def listing(self, folder: Path) -> Listing:
        names: Mapping[bool, list[str]] = {False: [], True: []}
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
            for entry in entries:
                names[entry.is_dir()].append(entry.name)
        return Listing(sorted(names[False]), sorted(names[True]))

    def entry(self, path: Path) -> Entry | None:
        return Entry((status := path.stat()).st_size, status.st_ctime) if path.exists() else None

    def version(self, path: Path) -> Version:
        return None

    def fetch(self, path: Path, *, is_immutable: bool = False) -> Path:
        return path

    def peek(self, path: Path, size: int) -> bytes:
        with suppress(FileNotFoundError), path.open("rb") as file:
            file.seek(max(path.stat().st_size + size, 0) if size < 0 else 0)
            return file.read(abs(size))
        return b""

    def replacing(
        self, path: Path, *, durable: bool = True, is_immutable: bool = False
    ) -> AbstractContextManager[Path]:
        return replacing(path, durable=durable)

    def store_database(self, source: Path, path: Path, expected: Expected = False) -> Version:
        copy_file(source, path)
        return None

    def append(self, path: Path, data: bytes) -> None:
        path.touch()
        with path.open("rb+") as file:
            file.seek(file.read().rfind(b"\n") + 1)
            file.write(data)
            file.truncate()
            os.fsync(file.fileno())

    def rename(self, path: Path, target: Path) -> None:
        path.replace(target)

    def delete(self, paths: Sequence[Path]) -> None:
        for path in paths:
            path.unlink(missing_ok=True)

    def delete_folder(self, folder: Path) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)

    @contextmanager
    def locked(self, path: Path, timeout: float = -1, *, is_shared: bool = False) -> Iterator[object]:
        with file_lock(path, is_shared=is_shared).acquire(timeout) as lock:
            yield lock

    def is_locked(self, path: Path) -> bool:
        with suppress(Timeout), self.locked(path, 0):
            return False
        return True

    def confirm(self, lock: Path) -> None:
        pass

    def snapshot(self) -> AbstractContextManager[object]:
        return nullcontext()

    def activity(self) -> None:
        return None

    def each(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        return list(map(function, items))


DISK = Disk()


def file_lock(path: Path, *, is_shared: bool = False) -> FileLock:
    """Return a lock that ends with its process."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path, is_singleton=is_shared, thread_local=not is_shared)
