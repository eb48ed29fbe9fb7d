"""Reads a log, or the rest of one, into tables of crawlers' requests. Memory does not grow with the file."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.contracts.contract import INTEGER
from sitemap_ingest.errors import SourceError
from sitemap_ingest.parse.logs.bulk import read_in_bulk
from sitemap_ingest.parse.logs.content import MAX_LINE_BYTES, LogContent
from sitemap_ingest.parse.logs.fields import (
    Fields,
    UnreadableLine,
    crawler_of,
    given,
    read_address,
    read_host,
    read_status,
    read_time,
)
from sitemap_ingest.parse.logs.layouts import COMBINED, Layouts
from sitemap_ingest.parse.logs.lines import FILE_NAME_PREFIX, Lines, LogPosition
from sitemap_ingest.parse.logs.requests import REQUESTS, HostFilter, fingerprint
from sitemap_ingest.parse.logs.tally import Tally
from sitemap_ingest.parse.logs.visits import read_visits
from sitemap_ingest.settings.logs import LogSettings

# Raise this when the reader learns to read more lines. Every log is then read again, and adds only those.
READER_VERSION = 2
# A file in which none of this many lines has a known layout is no log, and is not read to its end.
MAX_LINES_WITHOUT_LAYOUT = 10_000
# The same, with blank lines and comments counted.
MAX_LINE_ENDS_WITHOUT_LAYOUT = 1_000_000
_MAX_BYTES_WITHOUT_LAYOUT = 64 * MAX_LINE_BYTES

_BYTE_ORDER_MARKS = codecs.BOM_UTF8 + codecs.BOM_UTF16


class LogReader:
    """One pass over one log. Afterwards `tally` holds its counts, and `position` where the next pass starts."""

    def __init__(
        self,
        content: LogContent,
        settings: LogSettings,
        start: LogPosition | None = None,
        is_own: HostFilter | None = None,
    ) -> None:
        self.position = start or LogPosition()
        self.tally = Tally()
        self._content = content
        self._is_own = is_own or (lambda host, port: True)
        self._layouts = Layouts(settings, self.position.columns)
        self._rows: list[tuple[object, ...]] = []
        self._times: list[int] = []

    def requests(self, *, may_grow: bool = False) -> Iterator[pa.Table]:
        """Yield the requests in parts. If the log is unusable, raise a SourceError worded to follow its path.

        A last line without a line end may still be being written. It is taken if it already reads as a crawler's
        request, and is otherwise left for the next pass. With `may_grow`, it is not reported as unreadable meanwhile.
        """
        is_new, lines = not self.position.offset, Lines(self._content, self.position)
        for first, block in lines.blocks():
            yield self._read_block(first, block)
            if is_new and not self.tally.layouts:
                is_endless = self.tally.lines and lines.position.offset >= _MAX_BYTES_WITHOUT_LAYOUT
                if is_endless or self.tally.lines >= MAX_LINES_WITHOUT_LAYOUT:
                    break
                if lines.position.line_ends >= MAX_LINE_ENDS_WITHOUT_LAYOUT:
                    raise SourceError(
                        f"is no access log: its first {MAX_LINE_ENDS_WITHOUT_LAYOUT:,} lines hold no request. "
                        "Name a file that does."
                    )
        columns = self._layouts.columns
        if lines.rest and not lines.position.is_inside_line:
            before = deepcopy(self.tally)
            last = self._read_block(lines.position.line_ends + 1, pa.array([lines.rest], pa.binary()))
            if last.num_rows:
                lines.take_rest()
                yield last
            elif may_grow and self._content.is_plain:
                self.tally = before
        self.position = replace(lines.position, columns=columns)
        if is_new:
            self._require_use()

    def problem(self) -> str | None:
        """Return what could not be read, worded to follow the file's path."""
        tally, problems = self.tally, []
        if tally.unreadable:
            problems.append(f"has unreadable lines: {tally.unreadable:,} of {tally.lines:,}.")
            problems += [f"Line {line:,} {cause}." for line, cause in tally.examples]
            problems += [] if self._content.damage else ["The rest was read."]
        if damage := self._content.damage:
            subject = "It is" if problems else "is"
            problems.append(f"{subject} damaged after line {self.position.line_ends:,}: {damage}. Copy it again.")
        return " ".join(problems) or None

    def _read_block(self, first: int, lines: pa.Array) -> pa.Table:
        tables, positions = [REQUESTS.empty_table()], None
        if (layout := self.tally.layout) and self.tally.has_agents and not self._layouts.has_own:
            if layout == COMBINED:
                requests, times, positions = read_in_bulk(lines, first, self._is_own)
                tables.append(requests)
            else:
                times, positions = read_visits(lines, self._layouts, self._is_own)
            self.tally.lines += len(lines) - len(positions)
            self.tally.layouts[layout] += len(lines) - len(positions)
            self.tally.add_times(times)
            lines = lines.take(positions)
        filled = pc.indices_nonzero(pc.match_substring_regex(lines, r"[^\s\x00]"))
        lines, positions = lines.take(filled), filled if positions is None else positions.take(filled)
        self._rows, self._times = [], []
        for position, line in zip(positions.to_pylist(), lines.to_pylist(), strict=True):
            self._read_line(first + position, line)
        self.tally.add_times(pa.array(self._times, INTEGER))
        if self._rows:
            tables.append(pa.table(list(zip(*self._rows, strict=True)), schema=REQUESTS))
        return pa.concat_tables(tables).sort_by("line")

    def _read_line(self, number: int, line: bytes) -> None:
        # Without its NUL bytes, the UTF-16 that PowerShell writes reads as ASCII.
        line = line.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).strip(b" \r")
        try:
            if len(line) > MAX_LINE_BYTES:
                raise UnreadableLine(f"is longer than {MAX_LINE_BYTES:,} bytes")
            start = prefix.end() if (prefix := FILE_NAME_PREFIX.match(line)) else 0
            if not (read := self._layouts.read(line[start:].decode(errors="surrogateescape"))):
                return
            self._take_request(number, line, start, *read)
        except UnreadableLine as cause:
            self.tally.add_unreadable(number, str(cause))
        self.tally.lines += 1

    def _take_request(self, number: int, line: bytes, start: int, layout: str, fields: Fields) -> None:
        get = fields.get
        time, status, agent = read_time(get("time") or ""), read_status(get("status")), get("agent")
        self.tally.layouts[layout] += 1
        if agent is None:
            raise UnreadableLine("has no user agent")
        if not given(agent):
            return
        self.tally.has_agents = True
        host, port = read_host(fields)
        if not self._is_own(host, port):
            self.tally.add_other_host(f"{host}:{port}" if port else str(host))
            return
        self._times.append(time)
        if crawler := crawler_of(agent):
            address = read_address(fields)
            if not address.target:
                raise UnreadableLine("is a crawler's, but asks for no path")
            clients = f"{get('forwarded') or ''},{get('client') or ''}".encode("ascii", "ignore")
            prefixed = fingerprint(line) if start else None
            row = (number, fingerprint(line[start:]), time, crawler, status, clients, *address, get("id"), prefixed)
            self._rows.append(row)

    def _require_use(self) -> None:
        tally, damage = self.tally, self._content.damage
        if damage and not tally.layouts:
            raise SourceError(f"cannot be unpacked: {damage}. Copy or download it again.")
        if tally.lines and not tally.layouts:
            line, cause = tally.examples[0]
            raise SourceError(
                f"is no access log that we can read. Line {line:,} {cause}. "
                "For a layout of your own, set `logs.format` or `logs.json_keys`."
            )
        if tally.lines and not tally.has_agents:
            raise SourceError(
                "names no user agents, so it cannot show crawlers. Log the User-Agent header: use the `combined` "
                "format in Apache and nginx, add cs(User-Agent) in IIS, keep the header in Traefik, or add "
                "ClientRequestUserAgent at Cloudflare."
            )
