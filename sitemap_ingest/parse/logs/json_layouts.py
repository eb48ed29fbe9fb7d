"""The layouts that are JSON. They have no standard keys, so each field is looked for under the names in common use."""

from __future__ import annotations

import json
import re
from collections import OrderedDict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sitemap_ingest.parse.logs.fields import Fields, UnreadableLine, bare, unescaped
from sitemap_ingest.parse.logs.shapes import Roles
from sitemap_ingest.parse.logs.w3c import read_w3c_record
from sitemap_ingest.settings.logs import JsonKeys

# The most specific key comes first. Letter case and punctuation are ignored, so `user_agent` also matches `userAgent`.
_USUAL_KEYS = {
    "time": "StartUTC EdgeStartTimestamp time_iso8601 timestamp ts time_local msec time datetime date StartLocal",
    "request": "request request_line",
    "target": "request_uri ClientRequestURI httpRequest.requestUrl request_url url.original",
    "path": "RequestPath url uri path ClientRequestPath url.path",
    "query": "args query_string query url.query",
    "method": "request_method ClientRequestMethod httpRequest.requestMethod method",
    "status": "DownstreamStatus EdgeResponseStatus httpRequest.status response_status status_code response_code "
    "http.response.status_code http_status status",
    "agent": "request.headers.User-Agent request_user_agent ClientRequestUserAgent httpRequest.userAgent "
    "http_user_agent user_agent user_agent.original agent ua",
    "host": "request_host ClientRequestHost http_host url.domain vhost host server_name",
    "scheme": "request.headers.X-Forwarded-Proto http_x_forwarded_proto request_scheme ClientRequestScheme scheme",
    "client": "request.client_ip request.remote_ip request.remote_addr client_ip ClientHost httpRequest.remoteIp "
    "remote_addr remote_ip source.ip ip client",
    "forwarded": "request.headers.X-Forwarded-For request_X-Forwarded-For http_x_forwarded_for x_forwarded_for",
}
# Keys that identify the product that wrote a log.
_LAYOUT_KEYS = {
    "request.uri": "caddy",
    "downstreamstatus": "traefik",
    "edgestarttimestamp": "cloudflare",
    "httprequest.requesturl": "google-cloud",
}
# The values of ClientRequestSource for a request from outside: a client's, or one passed on by another zone.
_CLOUDFLARE_VISITS = ("", "eyeball", "orangeToOrange", "1", "9")
# Their values can show that a record is no request of a client.
_KEYS_OF_OTHER_RECORDS = ("logger", "clientrequestsource", "workersubrequest", "parentrayid")
_VERCEL_KEYS = {
    "method": "proxy.method",
    "target": "proxy.path",
    "agent": "proxy.useragent",
    "host": "proxy.host",
    "scheme": "proxy.scheme",
    "client": "proxy.clientip",
}
_VERCEL_REQUESTS_REMEMBERED = 100_000
# Numbers stay text, so that a time keeps all its digits.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)
_ESCAPE = re.compile(r"\\(?:(x)|.)")

FlatRecord = dict[str, str]


def read_record(line: str) -> FlatRecord | None:
    """Return the JSON object that ends a line, with flat keys in lower case, or None if there is none."""
    start = line.find("{")
    if start < 0 or not line.endswith(("}", "},")):
        return None
    # Without `escape=json`, nginx writes `\x22`, which JSON does not allow.
    has_server_escapes = "\\x" in line
    if has_server_escapes:
        line = _ESCAPE.sub(lambda escape: rf"\{escape[0]}" if escape[1] else escape[0], line)
    try:
        record = dict(_flattened(_DECODER.raw_decode(line, start)[0], ""))
        if has_server_escapes:
            record = {key: unescaped(value) for key, value in record.items()}
    except (ValueError, RecursionError):
        return None
    # Caddy's console layout puts some fields in front.
    return dict(zip(("ts", "level", "logger"), line[:start].split("\t")[:-1], strict=False)) | record


def _is_caddy_message(record: FlatRecord) -> bool:
    """Whether a record is from a log of Caddy's other than the access log. Its error log repeats requests."""
    logger = record.get("logger", "")
    return logger.startswith(("http", "tls", "admin")) and not logger.startswith("http.log.access")


def _is_cloudflare_subrequest(record: FlatRecord) -> bool:
    """Whether a Worker or Cloudflare itself made the request. It then carries the user agent of the visit behind it."""
    return (
        record.get("clientrequestsource", "") not in _CLOUDFLARE_VISITS
        or record.get("workersubrequest") == "true"
        or bool(record.get("parentrayid", "").strip("0"))
    )


def _flattened(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, list) and value:
            value = value[0]
        if isinstance(value, str):
            yield prefix + key.lower(), value
        elif value is True:
            yield prefix + key.lower(), "true"
        elif isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key.lower()}.")


class JsonLayout:
    """Finds the fields in a record: under the user's keys, or else under the usual ones."""

    def __init__(self, own_keys: JsonKeys) -> None:
        self._own_keys = tuple((field, key.lower()) for field, key in own_keys if key)
        self._vercel_requests: OrderedDict[str, None] = OrderedDict()

    def read(self, record: FlatRecord) -> tuple[str, Fields] | None:
        """Return the name of the layout and the fields, or None for a record that is no further request."""
        if _is_caddy_message(record) or _is_cloudflare_subrequest(record):
            return None
        if "proxy.path" in record and not self._own_keys:
            return self._read_vercel(record)
        if "cs-uri-stem" in record or "cs_uri_stem" in record:
            return read_w3c_record({bare(key): value for key, value in record.items()})
        layout, keys = _keys_of_fields(tuple(record), self._own_keys)
        # Vercel's entries about a build have no request.
        if "deploymentid" in record and "agent" not in keys:
            return None
        if keys.keys().isdisjoint(("request", "target", "path")):
            raise UnreadableLine("is JSON without a request under any key that we know")
        fields = {field: record[key] for field, key in keys.items()}
        if layout == "caddy":
            fields.setdefault("scheme", "https" if "request.tls.version" in record else "http")
        if layout == "google-cloud":
            fields.setdefault("status", "0")
        # These products leave out a header that was not sent.
        return layout, fields if layout == "json" else {"agent": "-"} | fields

    def roles(self, record: FlatRecord) -> Roles | None:
        """Return what `read` does with the values of such records. None for Docker's, Vercel's and CloudFront's."""
        _, keys = _keys_of_fields(tuple(record), self._own_keys)
        if "time" not in keys or not record.keys().isdisjoint(("log", "proxy.path", "cs-uri-stem", "cs_uri_stem")):
            return None
        address = [keys[field] for field in ("request", "target", "path") if field in keys]
        deciding = [keys[field] for field in ("status", "agent", "host", "port") if field in keys]
        return Roles((keys["time"],), address, [*deciding, *_KEYS_OF_OTHER_RECORDS])

    def _read_vercel(self, record: FlatRecord) -> tuple[str, Fields] | None:
        """A drain repeats a request with each line that its functions print."""
        status = record.get("proxy.statuscode") or record.get("statuscode")
        request_id = record.get("requestid")
        # -1 stands for a revalidation in the background.
        if status in (None, "-1") or request_id in self._vercel_requests:
            return None
        if request_id:
            self._vercel_requests[request_id] = None
            if len(self._vercel_requests) > _VERCEL_REQUESTS_REMEMBERED:
                self._vercel_requests.popitem(last=False)
        fields = {field: record.get(key, "-") for field, key in _VERCEL_KEYS.items()}
        time = record.get("proxy.timestamp") or record.get("timestamp")
        return "vercel", fields | {"time": time, "status": status, "id": request_id}


@lru_cache(maxsize=1024)
def _keys_of_fields(keys: tuple[str, ...], own_keys: tuple[tuple[str, str], ...]) -> tuple[str, dict[str, str]]:
    spellings = {bare(key): key for key in keys}
    found = {}
    for field, usual in _USUAL_KEYS.items():
        if key := next((spellings[name] for name in map(bare, usual.split()) if name in spellings), None):
            found[field] = key
    if any(field in ("request", "target") for field, _ in own_keys):
        found = {field: key for field, key in found.items() if field not in ("request", "target", "path")}
    found |= {field: key for field, key in own_keys if key in keys}
    return next((layout for key, layout in _LAYOUT_KEYS.items() if key in keys), "json"), found
