"""urllib3's connections, made to connect to tested addresses, keep a deadline and send the path as it is.

A socket's timeout starts again with every byte, so a server that drips would hold a request for ever. Here each read
gets only the time that is left, which needs no timer and no thread.
"""

import http.client
import io
import re
import socket
import time
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from urllib3 import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.connection import HTTPConnection, HTTPSConnection

from sitemap_ingest.net.target import RequestTarget

# How long an address is tried while another is waiting, as when IPv6 is announced and not routed.
_SECONDS_PER_ADDRESS = 4.0

_BUFFER_BYTES = 64 * 1024
_MAX_HEADER_BYTES = 256 * 1024
_HEADER = re.compile(r"^([!-9;-~]+)[ \t]*:(.*(?:\n[ \t].*)*)", re.MULTILINE)
_LENGTH = re.compile(r"[0-9]{1,18}")
_WITHOUT_BODY = (101, 204, 304)


@dataclass
class Attempt:
    """What the connection needs to know of the request that its thread is making."""

    target: RequestTarget
    is_forwarded: bool  # by a proxy, which needs the whole address
    addresses: Sequence[str]
    deadline: float
    has_connected: bool = False
    has_sent: bool = False

    def seconds_left(self) -> float:
        seconds = self.deadline - time.monotonic()
        if seconds <= 0:
            raise TimeoutError
        return seconds


# requests has no way to hand an argument down to the connection.
ATTEMPT: ContextVar[Attempt] = ContextVar("attempt")


class _DeadlineReader(io.RawIOBase):
    def __init__(self, sock: socket.socket, stream: io.RawIOBase) -> None:
        self._socket, self._stream, self._attempt = sock, stream, ATTEMPT.get()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        self._socket.settimeout(self._attempt.seconds_left())
        return self._stream.readinto(buffer)

    def close(self) -> None:
        self._stream.close()
        super().close()


class _Response(http.client.HTTPResponse):
    def __init__(self, sock: socket.socket, *arguments: Any, **options: Any) -> None:
        super().__init__(sock, *arguments, **options)
        self.fp = io.BufferedReader(_DeadlineReader(sock, self.fp.detach()), _BUFFER_BYTES)

    def begin(self) -> None:
        """http.client takes 103 Early Hints for final. Its mail parser is slow, and stops at a malformed header."""
        status = 100
        while 100 <= status < 200 and status != http.client.SWITCHING_PROTOCOLS:
            version, status, self.reason = self._read_status()  # type: ignore[attr-defined]
            headers = self._read_headers()
        self.status, self.version = status, 10 if version in ("HTTP/1.0", "HTTP/0.9") else 11
        self.headers = self.msg = headers
        self.chunked, self.chunk_left = headers.get("transfer-encoding", "").lower() == "chunked", None
        length = "" if self.chunked else headers.get("content-length", "")
        self.length = int(length) if _LENGTH.fullmatch(length) else None
        if status in _WITHOUT_BODY or self._method == "HEAD":  # type: ignore[attr-defined]
            self.length = 0
        is_endless = self.length is None and not self.chunked
        self.will_close = is_endless or self._check_close()  # type: ignore[attr-defined]

    def _read_headers(self) -> http.client.HTTPMessage:
        """Like a browser, join a folded line to the one before it and pass over a line that is no header."""
        block = bytearray()
        while (line := self.fp.readline(_MAX_HEADER_BYTES + 1)) not in (b"\r\n", b"\n", b""):
            block += line
            if len(block) > _MAX_HEADER_BYTES:
                raise http.client.LineTooLong("headers")
        headers = http.client.HTTPMessage()
        for name, value in _HEADER.findall(block.decode("latin-1")):
            headers.set_raw(name, " ".join(part.strip(" \t\r") for part in value.split("\n")))
        return headers


class _Connection(HTTPConnection):
    response_class = _Response

    def _new_conn(self) -> socket.socket:
        attempt = ATTEMPT.get()
        attempt.has_connected = True
        *others, last = attempt.addresses
        for address in others:
            try:
                return self._connect_to(address, min(attempt.seconds_left() / 2, _SECONDS_PER_ADDRESS))
            except OSError:
                continue
        return self._connect_to(last, attempt.seconds_left())

    def _connect_to(self, address: str, seconds: float) -> socket.socket:
        sock = socket.create_connection((address, self.port), seconds)
        try:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.settimeout(ATTEMPT.get().seconds_left())
        except OSError:
            sock.close()
            raise
        return sock

    def putrequest(self, method: str, url: str, skip_host: bool = False, skip_accept_encoding: bool = False) -> None:
        """urllib3 respells escapes (`%c3` as `%C3`), which a server may answer by redirecting back, for ever."""
        attempt = ATTEMPT.get()
        attempt.has_sent = True
        url = attempt.target.url if attempt.is_forwarded else attempt.target.path
        super().putrequest(method, url, skip_host, skip_accept_encoding)


class _SecureConnection(_Connection, HTTPSConnection):
    def connect(self) -> None:
        super().connect()
        # Only `verify: false` gets here unverified. It was asked for, so urllib3 need not warn of it.
        self.is_verified = True


class _Pool(HTTPConnectionPool):
    ConnectionCls = _Connection


class _SecurePool(HTTPSConnectionPool):
    ConnectionCls = _SecureConnection


POOL_CLASSES = {"http": _Pool, "https": _SecurePool}
