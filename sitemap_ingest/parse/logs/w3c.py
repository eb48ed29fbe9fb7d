"""The W3C extended layout, as IIS and CloudFront write it. A `#Fields:` line names the columns that follow."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from sitemap_ingest.parse.logs.fields import Fields, UnreadableLine, bare
from sitemap_ingest.parse.logs.shapes import Roles

_VALUE = re.compile(r'"((?:[^"]|"")*+)"(?!\S)|(\S+)')
_CLOUDFRONT_COLUMNS = {"xedgelocation", "xhostheader", "xedgeresulttype", "xedgerequestid", "timestampms"}


def columns_in(line: str) -> tuple[str, ...] | None:
    """Return the columns that a `#Fields:` line names, each in its `bare` spelling."""
    directive, _, names = line.lower().partition(":")
    return tuple(map(bare, names.split())) if directive == "#fields" else None


def w3c_roles(columns: Sequence[str]) -> Roles:
    """Return what `read_w3c_record` does with these columns."""
    time = ("date", "time") if {"date", "time"} <= {*columns} else ()
    return Roles(time, ("csuristem", "csuri"), ("scstatus", "csuseragent", "cshost", "sport", "xhostheader"))


def read_w3c(line: str, columns: Sequence[str]) -> tuple[str, Fields]:
    """Return the name of the layout and the fields."""
    is_tabbed = "\t" in line
    if is_tabbed or '"' not in line:
        values = line.split("\t" if is_tabbed else None)
    else:
        values = [quoted or bare for quoted, bare in _VALUE.findall(line)]
    if len(values) < len(columns) or (len(values) > len(columns) and not is_tabbed):
        raise UnreadableLine(f"has {len(values)} fields, where #Fields names {len(columns)}")
    return read_w3c_record(dict(zip(columns, values, strict=False)))


def read_w3c_record(record: Mapping[str, str]) -> tuple[str, Fields]:
    """Return the name of the layout and the fields, given the values by the `bare` names of their columns."""
    get = record.get
    date, time = get("date") or get("datelocal"), get("time") or get("timelocal")
    fields = {
        "time": f"{date}T{time}" if date and time else get("timestampms") or get("timestamp"),
        "method": get("csmethod"),
        "path": get("csuristem") or get("csuri"),
        "query": get("csuriquery"),
        "status": get("scstatus"),
        "agent": get("csuseragent"),
        "scheme": get("csprotocol"),
        "client": get("cip"),
        "forwarded": get("xforwardedfor") or get("csxforwardedfor"),
    }
    if _CLOUDFRONT_COLUMNS.isdisjoint(record) and not get("cshost", "").endswith(".cloudfront.net"):
        forwarded = (fields["forwarded"] or "").replace("+", "")
        # IIS writes a space in a path as `+`, and by default refuses a path that has a real one.
        path = get("csuristem", "").replace("+", "%20") or fields["path"]
        return "w3c", fields | {"path": path, "host": get("cshost"), "port": get("sport"), "forwarded": forwarded}
    # CloudFront adds a layer of percent-encoding, and old logs have two in the agent. Its cs(Host) is not the site.
    decoded = {name: value and unquote(value, errors="surrogateescape") for name, value in fields.items()}
    return "cloudfront", decoded | {
        "agent": decoded["agent"] and unquote(decoded["agent"]),
        "host": get("xhostheader"),
    }
