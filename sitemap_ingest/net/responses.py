"""Read a response as a browser would, and within a deadline.

http.client mistakes 103 Early Hints for the final response, refuses over 100 headers, and stops at a malformed one. So
the headers are read here, and http.client is shown only the status line and the headers that tell where the body ends.
"""

import http.client
import io
import math
import re
import socket
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, cast

_BUFFER_BYTES = 64 * 1024
_SLACK_SECONDS = 0.05  # Setting a timeout is a system call, and most responses are read within this time.
_MAX_HEAD_BYTES = 256 * 1024
_INTERIM_STATUS = re.compile(rb"HTTP/\S+\s+1(?!01)\d\d(?:\s|$)")
_HEADER = re.compile(r"^([!-9;-~]+)[ \t]*:(.*(?:\n[ \t].*)*)", re.MULTILINE)
_FRAMING_HEADERS = ("Transfer-Encoding", "Content-Length", "Connection", "Keep-Alive", "Proxy-Connection")


class DeadlineResponse(http.client.HTTPResponse):
    """A response whose reads time out at the request's deadline."""

    def __init__(self, sock: socket.socket, *arguments: Any, seconds_left: Callable[[], float], **options: Any) -> None:
        self._stream = stream = _Stream(_DeadlineReader(sock, seconds_left), _BUFFER_BYTES)
        super().__init__(cast(socket.socket, SimpleNamespace(makefile=lambda *_: stream)), *arguments, **options)

    def begin(self) -> None:
        """Read the status and the headers."""
        while _INTERIM_STATUS.match(status_line := self._stream.readline(_MAX_HEAD_BYTES)):
            _read_headers(self._stream)
        # A server that does not speak HTTP may never send an empty line, so read no further. http.client raises an
        # error for its status line.
        headers = (
            _read_headers(self._stream) if status_line.lstrip().startswith(b"HTTP/") else http.client.HTTPMessage()
        )
        framing = (f"{name}: {headers[name]}\r\n".encode("latin-1") for name in _FRAMING_HEADERS if name in headers)
        self._stream.lines_ahead = [status_line, *framing, b"\r\n"]
        super().begin()
        self.headers = self.msg = headers


class _Stream(io.BufferedReader):
    """A stream whose `readline` returns the `lines_ahead` first."""

    def __init__(self, raw: io.RawIOBase, buffer_size: int) -> None:
        super().__init__(raw, buffer_size)
        self.lines_ahead: list[bytes] = []

    def readline(self, size: int | None = -1, /) -> bytes:
        return self.lines_ahead.pop(0) if self.lines_ahead else super().readline(size)


class _DeadlineReader(io.RawIOBase):
    """Shortens the socket's timeout before each read. Otherwise a server that sends slowly would never time out."""

    def __init__(self, sock: socket.socket, seconds_left: Callable[[], float]) -> None:
        self._socket, self._file, self._seconds_left = sock, sock.makefile("rb", buffering=0), seconds_left

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        seconds = self._seconds_left()
        if abs((self._socket.gettimeout() or math.inf) - seconds) > _SLACK_SECONDS:
            self._socket.settimeout(seconds)
        return self._file.readinto(buffer)

    def close(self) -> None:
        self._file.close()
        super().close()


def _read_headers(stream: io.BufferedReader) -> http.client.HTTPMessage:
    """Like a browser, join a folded line to the one before it and pass over a line that is no header."""
    block = bytearray()
    while (line := stream.readline(_MAX_HEAD_BYTES + 1)) not in (b"\r\n", b"\n", b""):
        block += line
        if len(block) > _MAX_HEAD_BYTES:
            raise http.client.LineTooLong("headers")
    headers = http.client.HTTPMessage()
    for name, value in _HEADER.findall(block.decode("latin-1")):
        headers[name] = " ".join(part.strip(" \t\r") for part in value.split("\n")).strip(" ")
    return headers
