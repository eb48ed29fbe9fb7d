"""Recognises the layout of each line. A server's configuration can change in the middle of a file."""

from __future__ import annotations

from sitemap_ingest.parse.logs.fields import Fields, UnreadableLine
from sitemap_ingest.parse.logs.json_layouts import JsonLayout, read_record
from sitemap_ingest.parse.logs.shapes import Shape, json_shape, w3c_shape
from sitemap_ingest.parse.logs.text_layouts import OwnLayout, read_combined, read_load_balancer, read_proxy_manager
from sitemap_ingest.parse.logs.w3c import columns_in, read_w3c, w3c_roles
from sitemap_ingest.settings.log_format import read_log_format
from sitemap_ingest.settings.logs import LogSettings

COMBINED = "combined"


class Layouts:
    """Reads the lines of one file, in order. `columns` are those of the last `#Fields:` line."""

    def __init__(self, settings: LogSettings, columns: tuple[str, ...] = ()) -> None:
        self.columns = columns
        self._own = OwnLayout(read_log_format(settings.format)) if settings.format else None
        self._json = JsonLayout(settings.json_keys)

    @property
    def has_own(self) -> bool:
        """Whether the user has described a layout, which is then tried before the known ones."""
        return self._own is not None

    def shape_of(self, line: str) -> Shape | None:
        """Return the shape of a JSON or W3C line, unless it is unusual."""
        if not line.startswith("{"):
            return w3c_shape(line, self.columns, w3c_roles(self.columns))
        roles = self._json.roles(read_record(line) or {})
        return json_shape(line, roles) if roles else None

    def read(self, line: str) -> tuple[str, Fields] | None:
        """Return a line's layout and its fields, or None for a line without a request, such as a comment."""
        if not line.strip():
            return None
        if line[0] == "#":
            self.columns = columns_in(line) or self.columns
            return None
        if self._own and (fields := self._own.read(line)):
            return "own", fields
        if line[0] != "{" and (fields := read_combined(line)):
            return COMBINED, fields
        if record := read_record(line):
            # Docker keeps each line of a container's output in a record of its own.
            if "log" in record and "stream" in record:
                return self.read(record["log"].strip())
            return self._json.read(record)
        if fields := read_proxy_manager(line):
            return "nginx-proxy-manager", fields
        if self.columns:
            return read_w3c(line, self.columns)
        if fields := read_load_balancer(line):
            return "aws-load-balancer", fields
        raise UnreadableLine("does not fit `logs.format`" if self._own else "is cut off, or in no layout that we know")
