"""Reads a log, or the rest of one, into tables of crawlers' requests. Memory does not grow with the file."""

from __future__ import annotations

import codecs
import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.contracts.contract import INSTANT, INTEGER, TEXT
from sitemap_ingest.errors import SourceError
from sitemap_ingest.parse.logs.content import MAX_LINE_BYTES, Content
from sitemap_ingest.parse.logs.fields import (
    Fields,
    UnreadableLine,
    crawler_of,
    given,
    read_address,
    read_authority,
    read_status,
    read_time,
)
from sitemap_ingest.parse.logs.layouts import COMBINED, Layouts
from sitemap_ingest.parse.logs.skim import skim
from sitemap_ingest.parse.logs.tally import Tally
from sitemap_ingest.settings.logs import LogSettings

# `clients` lists IP addresses as X-Forwarded-For does, the nearest last. `fingerprint` is a hash of the whole line.
REQUESTS = pa.schema(
    {
        "line": INTEGER,
        "fingerprint": INTEGER,
        "requested_at": INSTANT,
        "crawler": TEXT,
        "status": INTEGER,
        "clients": TEXT,
        "method": TEXT,
        "scheme": TEXT,
        "host": TEXT,
        "port": INTEGER,
        "target": TEXT,
    }
)
TAIL_BYTES = 4096
# A file in which none of this many lines has a known layout is no log, and is not read to its end.
MAX_LINES_WITHOUT_LAYOUT = 10_000

_BLOCK_BYTES = 1024 * 1024
_BYTE_ORDER_MARKS = codecs.BOM_UTF8 + codecs.BOM_UTF16

HostFilter = Callable[[str | None, int | None], bool]


@dataclass(frozen=True)
class Position:
    """How far a log has been read: bytes, line ends, the last bytes themselves, and the W3C columns in force."""

    offset: int = 0
    line_ends: int = 0
    tail: bytes = b""
    columns: tuple[str, ...] = ()

    def after(self, data: bytes, line_ends: int) -> Position:
        """Return the position behind further bytes."""
        tail = (self.tail + data[-TAIL_BYTES:])[-TAIL_BYTES:]
        return Position(self.offset + len(data), self.line_ends + line_ends, tail, self.columns)


class LogReader:
    """One pass over one log. `is_own` takes a host and a port, and says whether their lines are wanted."""

    def __init__(
        self, content: Content, settings: LogSettings, start: Position | None = None, is_own: HostFilter | None = None
    ) -> None:
        self.position = start or Position()
        self.tally = Tally()
        self._content = content
        self._is_own = is_own or (lambda host, port: True)
        self._layouts = Layouts(settings, self.position.columns)
        self._is_new = not self.position.offset
        self._rows: list[tuple[object, ...]] = []
        self._times: list[int] = []

    def requests(self, *, may_grow: bool = False) -> Iterator[pa.Table]:
        """Yield the requests in parts. Raises SourceError, without the file's name, if the log is of no use.

        The server may be in the middle of the last line. That line is taken if it is a whole request of a crawler,
        and is otherwise left for the next pass. With `may_grow` it then does not count as unreadable.
        """
        pending = bytearray()
        for chunk in self._content.chunks(self.position.offset):
            pending += chunk
            if len(pending) >= _BLOCK_BYTES:
                yield from self._take_lines(pending)
                if self.tally.lines >= MAX_LINES_WITHOUT_LAYOUT and not self.tally.layouts and self._is_new:
                    break
        else:
            yield from self._take_lines(pending)
            yield from self._take_last_line(bytes(pending), may_grow and self._content.is_plain)
        self.position = replace(self.position, columns=self._layouts.columns)
        if self._is_new:
            self._require_use()

    def _take_lines(self, pending: bytearray) -> Iterator[pa.Table]:
        """Read and remove the whole lines at the start of `pending`."""
        if end := pending.rfind(b"\n") + 1:
            block = bytes(memoryview(pending)[:end])
            del pending[:end]
            self.position = self.position.after(block, self._read_block(block))
            yield from self._flush()
        if len(pending) > MAX_LINE_BYTES:
            # A server that writes on after `copytruncate` leaves a hole of NUL bytes in front of its next line.
            hole = len(pending) - len(pending.lstrip(b"\0"))
            if not hole and not self._is_inside_line():
                self.tally.lines += 1
                self.tally.add_unreadable(self.position.line_ends + 1, f"is longer than {MAX_LINE_BYTES:,} bytes")
            self.position = self.position.after(bytes(pending[: hole or None]), 0)
            del pending[: hole or None]

    def _is_inside_line(self) -> bool:
        """Whether the start of the current line has been dealt with already."""
        return self.position.tail[-1:] not in (b"", b"\n", b"\0")

    def _read_block(self, block: bytes) -> int:
        lines = pc.split_pattern(pa.array([block], pa.binary()), "\n").values[:-1]
        count, skipped = len(lines), int(self._is_inside_line())
        lines = lines[skipped:]
        positions = range(len(lines))
        if self.tally.layout == COMBINED and self.tally.days and not self._layouts.has_own:
            left, times = skim(lines, lambda authority: self._is_own(*read_authority(authority)))
            self.tally.lines += len(lines) - len(left)
            self.tally.add_times(times)
            lines, positions = lines.take(left), left.to_pylist()
        first = self.position.line_ends + skipped + 1
        for position, line in zip(positions, lines.to_pylist(), strict=True):
            self._read_line(first + position, line)
        return count

    def _take_last_line(self, line: bytes, may_grow: bool) -> Iterator[pa.Table]:
        if self._is_inside_line():
            return
        tally = self.tally
        before = (tally.lines, tally.unreadable, tally.examples.copy(), self._layouts.columns)
        self._read_line(self.position.line_ends + 1, line)
        self._layouts.columns = before[-1]
        if self._rows:
            self.position = self.position.after(line, 0)
        elif may_grow:
            tally.lines, tally.unreadable, tally.examples, _ = before
            self._times.clear()
        yield from self._flush()

    def _read_line(self, number: int, line: bytes) -> None:
        # Without its NUL bytes, the UTF-16 that PowerShell writes reads as ASCII.
        line = line.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).strip()
        try:
            if not (read := self._layouts.read(line.decode(errors="surrogateescape"))):
                return
            self._take_request(number, line, *read)
        except UnreadableLine as cause:
            self.tally.add_unreadable(number, str(cause))
        self.tally.lines += 1

    def _take_request(self, number: int, line: bytes, layout: str, fields: Fields) -> None:
        get = fields.get
        time, status, agent = read_time(get("time") or ""), read_status(get("status")), get("agent")
        self.tally.layouts[layout] += 1
        if agent is None:
            raise UnreadableLine("has no user agent")
        if not given(agent):
            return
        self.tally.has_agents = True
        address = read_address(fields)
        if not self._is_own(address.host, address.port):
            self.tally.add_other_host(f"{address.host}:{address.port}" if address.port else str(address.host))
            return
        self._times.append(time)
        if address.target and (crawler := crawler_of(agent)):
            fingerprint = int.from_bytes(hashlib.blake2b(line, digest_size=8).digest(), signed=True)
            clients = f"{get('forwarded') or ''},{get('client') or ''}".encode("ascii", "ignore")
            self._rows.append((number, fingerprint, time, crawler, status, clients, *address))

    def _flush(self) -> Iterator[pa.Table]:
        rows, times = self._rows, self._times
        self._rows, self._times = [], []
        self.tally.add_times(pa.array(times, INTEGER))
        if rows:
            yield pa.table(list(zip(*rows, strict=True)), schema=REQUESTS)

    def _require_use(self) -> None:
        tally, damage = self.tally, self._content.damage
        if damage and not tally.layouts:
            raise SourceError(f"cannot be unpacked: {damage}. Copy or download it again.")
        if tally.lines and not tally.layouts:
            raise SourceError(
                f"is no access log that we can read. Line {tally.examples[0][0]:,} {tally.examples[0][1]}. "
                "For a layout of your own, set `logs.format` or `logs.json_keys`."
            )
        if tally.lines and not tally.has_agents:
            raise SourceError(
                "names no user agents, so it cannot show crawlers. Log the User-Agent header: use the `combined` "
                "format in Apache and nginx, add cs(User-Agent) in IIS, keep the header in Traefik, or add "
                "ClientRequestUserAgent at Cloudflare."
            )
