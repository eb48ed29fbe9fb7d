"""The one process that may build, publish or prune, and how it replaces the published file."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import Timeout

from sitemap_ingest.sources.source import Batch
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.state import change_state, read_publication, read_state


@contextmanager
def as_writer(home: Home, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold the writer's lock. If another machine has published or pruned since, the private marts are void."""
    with ExitStack() as held:
        with storage_errors(home.path):
            try:
                held.enter_context(home.backend.locked(home.writer_lock, 0, is_shared=True))
            except Timeout:
                on_wait()
                held.enter_context(home.backend.locked(home.writer_lock, is_shared=True))
            base, checkpoint = map(home.backend.version, (home.warehouse, home.checkpoint))
            state, digest = read_state(home), read_publication(home).digest
            if (base, checkpoint, digest) != (state.base, state.base_checkpoint, state.base_digest):
                change_state(home, phase="changing", batch=Batch(), is_loaded=False, is_replay=False)
                change_state(home, base=base, base_checkpoint=checkpoint, base_digest=digest)
        yield


def replace_warehouse(home: Home, private: Path) -> None:
    """Publish a copy of a file. Open readers keep the old one.

    A writer may lose its lease at any moment, so the write also depends on the version that it began with.
    """
    backend = home.backend
    backend.confirm(home.writer_lock)
    change_state(home, base=backend.store_database(private, home.warehouse, expected=read_state(home).base))


def replace_checkpoint(home: Home, private: Path) -> None:
    """Store a copy of a file as the checkpoint."""
    home.backend.confirm(home.writer_lock)
    change_state(home, base_checkpoint=home.backend.store_database(private, home.checkpoint))
