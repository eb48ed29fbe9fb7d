"""The rows of the URL table, which the page's script searches, sorts and exports."""

from __future__ import annotations

import json
from dataclasses import dataclass

from markupsafe import Markup

from sitemap_ingest.report.tables import Tables
from sitemap_ingest.report.text import plain

MAX_ROWS = 50_000
MAX_BYTES = 6_000_000


@dataclass(frozen=True)
class UrlRows:
    """As many URLs as fit, those with a problem first."""

    data: Markup  # JSON that is safe inside a script element
    count: int


def listing(tables: Tables) -> UrlRows:
    """Return the rows as arrays under one list of column names. Files are numbered, as many rows share each."""
    rows = tables.rows("urls", limit=MAX_ROWS)
    files: dict[str, int] = {}
    lines: list[str] = []
    room = MAX_BYTES
    for row in rows:
        if (file := row["sitemap"]) not in files:
            files[file] = len(files)
            room -= len(_json(file).encode())
        line = _json(*(row | {"sitemap": files[file]}).values())
        room -= len(line.encode()) + 1
        if room < 0:
            break
        lines.append(line)
    columns = _json(*rows[0]) if rows else "[]"
    return UrlRows(Markup(f'{{"columns":{columns},"files":{_json(*files)},"rows":[{",".join(lines)}]}}'), len(lines))


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _json(*values: object) -> str:
    return _encode([plain(value) if isinstance(value, str) else value for value in values]).replace("<", "\\u003c")
