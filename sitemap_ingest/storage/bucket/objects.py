"""The requests to an object store, and what its errors mean to a user."""

from __future__ import annotations

import mimetypes
import os
import re
import uuid
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from obstore import exceptions
from obstore.store import from_url

from sitemap_ingest.errors import StorageError
from sitemap_ingest.storage.backend import Expected, Version

if TYPE_CHECKING:
    from obstore import GetOptions, ObjectMeta, PutMode, PutResult, UpdateVersion
    from obstore.store import ClientConfig, ObjectStore, RetryConfig

_Result = TypeVar("_Result")

# A throttled or failed request is tried again for about a quarter of a minute, and one that hangs three times.
RETRIES: RetryConfig = {
    "max_retries": 10,
    "backoff": {"init_backoff": timedelta(seconds=0.1), "max_backoff": timedelta(seconds=3)},
    "retry_timeout": timedelta(seconds=45),
}
SECONDS_OF_SILENCE = 20
# The store is silent while it receives a file, so a large one gets this long for each byte.
_SECONDS_PER_BYTE = 1 / 200_000
_LARGE_BYTES = 1_000_000
# Once obstore is given any option of its HTTP client, it no longer reads the variables for the others.
_CLIENT_VARIABLES = ("allow_http", "allow_invalid_certificates", "proxy_url", "proxy_ca_certificate", "proxy_excludes")
_WRITE_ID = "writeid"

_LACKS_CONDITIONS = (
    "The store does not support conditional writes, without which two runs could overwrite each other's work. "
    "Use a store that does, such as Amazon S3, or a folder."
)
_CAUSES = {
    r"BadScheme": "Its endpoint is plain HTTP. Use https, or set AWS_ALLOW_HTTP=true.",
    r"NoSuchBucket|ContainerNotFound": "The bucket does not exist. Create it, or correct the address.",
    r"status code: 501|NotImplemented": _LACKS_CONDITIONS,
    r"status code: 40[13]|ExpiredToken|InvalidToken": "Access was denied. Check the credentials, and that they may "
    "list, read and, except for queries, write and delete there.",
    r"status code: 30\d|[Rr]edirect|AuthorizationHeaderMalformed": "The bucket is in another region. Set AWS_REGION.",
    r"status code: (429|503)": "The store is throttling requests, or is unavailable. Run again later.",
    r"status code: \d": "The store refused the request. Check its status and its settings, and run again.",
    r"/latest/api/token|/computeMetadata/|/metadata/identity": "No credentials were found. Set the store's variables, "
    "such as AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.",
    r"(?i)timed ?out|timeout,": "The store did not answer in time. Check the endpoint and the network, and run again.",
    r"(?i)certificate": "The store's certificate is not trusted. Name its authority in SSL_CERT_FILE.",
    r"HTTP error": "The store cannot be reached. Check the endpoint and the network, and run again.",
}


class ChangedError(StorageError):
    """A conditional write was refused, because the object is not the expected version."""


class Objects:
    """The objects below an address, such as s3://bucket/prefix. A key is relative to that."""

    def __init__(self, address: str) -> None:
        self.address = address
        self._store = self._ask(self._connect)

    def head(self, key: str) -> ObjectMeta | None:
        """Describe an object, if it exists."""
        return self._find(lambda: self._store.head(key))

    def list(self, prefix: str) -> tuple[dict[str, ObjectMeta], set[str]]:
        """Return the objects and the folders directly below a prefix, by name."""
        found = self._ask(lambda: self._store.list_with_delimiter(prefix))
        folders = {folder.rpartition("/")[2] for folder in found["common_prefixes"]}
        # Tools that copy a folder may store an empty object for it, which is listed under the folder's own name.
        return {each["path"].rpartition("/")[2]: each for each in found["objects"] if each["path"] != prefix}, folders

    def read(self, key: str, span: tuple[int, int] | None = None) -> tuple[bytes, Version]:
        """Return a small object, or a span of any, and its version. A missing one is empty."""

        def read() -> tuple[bytes, Version]:
            answer = self._store.get(key, options={"range": span} if span else {})
            version = version_of(answer.meta)
            return bytes(answer.bytes()), version

        return self._find(read) or (b"", None)

    def download(self, key: str, target: Path, unless: Version) -> Version:
        """Write an object to a file and return its version. Nothing is written if that is `unless`, or None."""

        def download() -> Version:
            options: GetOptions = {"if_none_match": _condition(unless)["e_tag"]} if unless else {}
            try:
                answer = self._store.get(key, options=options)
            except exceptions.NotModifiedError:
                return unless
            version = version_of(answer.meta)
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as file:
                file.writelines(answer.stream())
            return version

        return self._find(download)

    def put(self, key: str, data: bytes | Path, expected: Expected = False) -> str:
        """Store an object and return its version. Raise ChangedError unless it replaces the expected one."""
        size, write_id = len(data) if isinstance(data, bytes) else data.stat().st_size, uuid.uuid4().hex
        mode: PutMode = "overwrite" if expected is False else _condition(expected) if expected else "create"
        kind = mimetypes.guess_type(key)[0] or "application/octet-stream"

        def put() -> str | None:
            store = self._connect(size) if size > _LARGE_BYTES else self._store
            try:
                return version_of(
                    store.put(key, data, mode=mode, attributes={_WRITE_ID: write_id, "Content-Type": kind})
                )
            except (exceptions.AlreadyExistsError, exceptions.PreconditionError):
                # If the answer to a write is lost, its retry is refused because of that very write.
                stored = self._find(lambda: self._store.get(key, options={"head": True}))
                return version_of(stored.meta) if stored and stored.attributes.get(_WRITE_ID) == write_id else None

        if version := self._ask(put):
            return version
        raise ChangedError(f"Another run has replaced {self.address}/{key} meanwhile. Nothing is lost, so run again.")

    def rename(self, key: str, target: str) -> None:
        """Copy an object to another key, and delete it."""
        self._ask(lambda: self._store.rename(key, target))

    def delete(self, key: str) -> None:
        """Delete an object, if it exists."""
        self._find(lambda: self._store.delete(key))

    def delete_below(self, prefix: str) -> None:
        """Delete all objects below a prefix."""
        self._ask(lambda: [self._store.delete([each["path"] for each in page]) for page in self._store.list(prefix)])

    def require_conditions(self, key: str) -> None:
        """Raise unless the store refuses a write whose condition fails. Some accept the headers and ignore them."""
        old = self.put(key, uuid.uuid4().bytes)
        self.put(key, uuid.uuid4().bytes)
        for expected in (None, old):
            try:
                self.put(key, b"", expected)
            except ChangedError:
                continue
            raise StorageError(f"{self.address} cannot be used. {_LACKS_CONDITIONS}")

    def _connect(self, upload_bytes: int = 0) -> ObjectStore:
        family = {"s": "AWS", "g": "GOOGLE", "a": "AZURE"}[self.address[0]]
        options = {name: text for name in _CLIENT_VARIABLES if (text := os.environ.get(f"{family}_{name.upper()}"))}
        silence = SECONDS_OF_SILENCE + upload_bytes * _SECONDS_PER_BYTE
        options |= {"timeout": "1d", "read_timeout": f"{silence:.0f}s"}
        return from_url(self.address, client_options=cast("ClientConfig", options), retry_config=RETRIES)

    def _find(self, request: Callable[[], _Result]) -> _Result | None:
        def found() -> _Result | None:
            try:
                return request()
            except FileNotFoundError:
                return None

        return self._ask(found)

    def _ask(self, request: Callable[[], _Result]) -> _Result:
        try:
            return request()
        except (exceptions.BaseError, FileNotFoundError, NotImplementedError) as error:
            cause = _cause(error)
        # Raised outside the handler and in our own words, because a store's error quotes keys, tokens and signatures.
        raise StorageError(f"{self.address} cannot be used. {cause} Nothing stored earlier is lost.")


def version_of(meta: ObjectMeta | PutResult) -> str:
    """Return an object's ETag and, after a space, the generation by which Google's store compares."""
    return f"{meta['e_tag']} {meta['version'] or ''}"


def _condition(version: str) -> UpdateVersion:
    e_tag, _, generation = version.rpartition(" ")
    return {"e_tag": e_tag, "version": generation} if generation else {"e_tag": e_tag}


def _cause(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return _LACKS_CONDITIONS
    text = str(error)
    cause = next((cause for sign, cause in _CAUSES.items() if re.search(sign, text)), None)
    codes = [found[1] for sign in (r"status code: (\d+)", r"<Code>(\w+)<") if (found := re.search(sign, text))]
    advice = cause or "The store's settings are wrong or incomplete. Check the address and the store's variables."
    return f"It answered {' '.join(codes)}. {advice}" if codes else advice
