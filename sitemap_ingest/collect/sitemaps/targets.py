"""An address, a file or some bytes that may hold a sitemap, and the local folder that may hold an index's children."""

from __future__ import annotations

import hashlib
import os
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote, unquote

from sitemap_ingest.parse.addresses import identity_key, origin_of


@dataclass(frozen=True)
class Mirror:
    """A folder that holds the files which a site will serve."""

    folder: Path
    base_key: str | None  # where the folder will be served, ending in a slash; None: at the root of any origin
    is_whole: bool  # if so, a file that is not in the folder is missing from the site
    only: frozenset[str] | None = None  # the absolute paths that count, if not all do

    def locate(self, url: str) -> Path | None:
        """Return the file that stands for an address, or None if the address has to be fetched."""
        key = identity_key(url)
        base = key and (self.base_key or origin_of(key) + "/")
        if not key or not base or not key.startswith(base):
            return None
        steps = unquote(key.removeprefix(base).partition("?")[0]).split("/")
        if any(step == ".." or "\\" in step or "\0" in step or len(step.encode()) > 255 for step in steps):
            return None
        path = self.folder.joinpath(*steps)
        if self.only is not None and os.path.abspath(path) not in self.only:  # noqa: PTH100 (drops ..)
            return None
        return path if self.is_whole or os.path.isfile(path) else None  # noqa: PTH113 (Path's can raise)

    def file_for(self, url: str) -> Path | None:
        """Return the file at exactly this address, as a static host would."""
        path = self.locate(url)
        return path if path and self._holds(path) else None

    def page_for(self, url: str) -> Path | None:
        """Return a page's file. Hosts differ on the slash, so `/a` and `/a/` are both `a.html` or `a/index.html`."""
        path = self.locate(url)
        if path is None:
            return None
        index = path / "index.html"
        # Do not add `.html` to the folder's own name: `public.html` lies outside `public`.
        named = [] if path == self.folder else [Path(f"{path}.html")]
        has_slash = url.partition("#")[0].partition("?")[0].endswith("/")
        return next(filter(self._holds, [index, *named] if has_slash else [path, *named, index]), None)

    def _holds(self, path: Path) -> bool:
        """A symbolic link out of the folder does not count, because it is not deployed."""
        return os.path.isfile(path) and path.resolve().is_relative_to(self.folder.resolve())  # noqa: PTH113 (Path's can raise)

    def target(self, path: Path) -> SitemapTarget:
        """Return the target for a file in the folder."""
        steps = quote(os.fsencode(Path(os.path.relpath(path, self.folder)).as_posix()), safe="/!$&'()*+,;=:@")
        return SitemapTarget(_shown(path), path=path, served_at=self.base_key and self.base_key + steps, mirror=self)


@dataclass(frozen=True)
class SitemapTarget:
    """Something to read as a sitemap. It is fetched from `address` unless it has a `path` or `data`."""

    address: str
    provenance: str = "seed"
    reason: str | None = None  # what led to it, for the tree
    is_expected: bool = True  # if not, it is a guess, and a miss is no fault
    is_dropped_if_copy: bool = False
    must_be_index: bool = False  # for a guess at which many sites serve something else, such as a feed
    may_use_http: bool = False
    path: Path | None = None
    data: bytes | None = None
    served_at: str | None = None  # the future address of a local file
    mirror: Mirror | None = None
    generated_at: datetime | None = None

    @property
    def is_local(self) -> bool:
        """Whether it can be read without a request."""
        return self.path is not None or self.data is not None

    @property
    def is_pipe(self) -> bool:
        """Whether its path is no regular file, and so may be readable only once."""
        return self.path is not None and not os.path.isfile(self.path)  # noqa: PTH113 (Path's can raise)

    @cached_property
    def url_key(self) -> str | None:
        """The identity key of its address, now or once it is served."""
        return identity_key(self.served_at or self.address)

    @cached_property
    def key(self) -> str:
        """A value that is equal for two targets that are the same file."""
        return os.path.abspath(self.path) if self.path else self.url_key or self.address  # noqa: PTH100 (drops ..)

    def sitemap_id(self, site_id: str) -> str:
        """Return the id that it has in every audit of a site."""
        name = f"{site_id}\n{self.url_key or self.address}"
        return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]

    def child(self, url: str, lastmod: datetime | None) -> SitemapTarget:
        """Return the target for an entry of this index."""
        child = SitemapTarget(url, "child-of-index", mirror=self.mirror, generated_at=lastmod)
        path = self.mirror and self.mirror.locate(url)
        return replace(child, address=_shown(path), path=path, served_at=url) if path else child


def host_without_www(url: str | None) -> str | None:
    """Return the host and port of an address without `www.`. A change in these means that a site has moved."""
    key = identity_key(url or "")
    return key and origin_of(key).partition("://")[2].removeprefix("www.")


def head_of(file: Path | BinaryIO, size: int) -> bytes:
    """Read at most `size` bytes in steps, since one `read(size)` would reserve all of `size` first."""
    if isinstance(file, Path):
        with file.open("rb") as opened:
            return head_of(opened, size)
    chunks: list[bytes] = []
    while size > 0 and (chunk := file.read(min(size, 1 << 24))):
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)


def _shown(path: Path) -> str:
    """Return a path as valid UTF-8, which tables require and file names need not be."""
    return os.fsencode(path).decode(errors="backslashreplace")
