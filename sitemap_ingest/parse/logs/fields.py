"""The fields that every layout extracts from a line, and the functions that parse their values."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from sitemap_ingest.settings.crawlers import CRAWLERS

SECOND = 1_000_000
HOUR = 3600 * SECOND
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

# The text of a line's fields, under these names: time, request, method, target, path, query, status, agent, host, port,
# scheme, client, forwarded, id. One of request, target and path is enough.
Fields = Mapping[str, str | None]

_CREDIBLE = range(20 * 8766 * HOUR, 130 * 8766 * HOUR)  # 1990 to 2100
_MONTHS = {name: n for n, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}  # noqa: SIM905
_COMMON_TIME = re.compile(
    r"\[?(\d\d?/\w{3}/\d{4})[: ]([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.\d+)? ?([+-]\d\d:?\d\d)?]?"
)
_EPOCH_TIME = re.compile(r"(\d{9,10})((?:\d{3}){0,3})(?:\.(\d*))?")
# A name does not count after "like" or "compatible with", as feed readers write, or inside an address: the agent of
# Bing's ad crawler is `adidxbot/2.0; +http://www.bing.com/bingbot.htm`. Naver's Yeti needs its version, because
# phones and apps have that name too.
_CRAWLER = re.compile(
    r"(?<![a-z0-9/.])(?<!(?:like|with)[ +])(?!yeti(?!/\d|-mobile/))"
    rf"(?:{'|'.join(sorted(CRAWLERS, key=len, reverse=True))})(?![a-z])"
)
_REQUEST = re.compile(
    r"(?:(?P<method>[A-Z_-]+) +)?(?:(?P<scheme>(?i:https?))://(?:[^/?@ ]*@)?(?P<host>[^/? ]+)|(?=/))"
    r"(?P<target>.*?)(?: +HTTP/[\d.]+)? *",
    re.DOTALL,
)
_AUTHORITY = re.compile(r"(.*?)\.?(?::(\d{1,5}))?", re.DOTALL)
_ESCAPE = re.compile(rb'\\(?:x([0-9A-Fa-f]{2})|(["\\nt]))')
_NOT_TEXT = re.compile("[\0- \x7f\ud800-\udfff]")


class UnreadableLine(ValueError):
    """A line cannot be read. The message follows `Line 7`, and never quotes the line, which may be a visitor's."""


class RequestedAddress(NamedTuple):
    """The address that was requested. `target` is the path and query, or None for a request such as `OPTIONS *`."""

    method: str | None
    scheme: str | None
    host: str | None
    port: int | None
    target: str | None


def given(value: str | None) -> str | None:
    """Return None for an empty value, which logs also write as `-`."""
    return None if value in ("", "-") else value


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """Return a field's name without case and punctuation: `cs(User-Agent)` and `cs_user_agent` are the same."""
    return re.sub(r"[\W_]", "", name.lower())


@lru_cache(maxsize=8192)
def crawler_of(agent: str) -> str | None:
    """Return the name of the crawler that a user agent claims to be."""
    found = _CRAWLER.search(agent.lower())
    return found[0] if found else None


@lru_cache(maxsize=16)  # A busy log has many lines in each second.
def read_time(text: str) -> int:
    """Return microseconds since 1970. A time without a zone is in UTC."""
    try:
        if common := _COMMON_TIME.fullmatch(text):
            day, hour, minute, second, zone = common.groups()
            moment = _midnight(day, zone) + (int(hour) * 3600 + int(minute) * 60 + int(second)) * SECOND
        elif epoch := _EPOCH_TIME.fullmatch(text):
            moment = int(epoch[1] + f"{epoch[2]}{epoch[3] or ''}000000"[:6])
        elif text[:4].isdigit():
            moment = _microseconds(datetime.fromisoformat(text.replace("/", "-").removesuffix(" UTC")))
        else:
            moment = _microseconds(parsedate_to_datetime(text))
    except (ValueError, KeyError, OverflowError):
        moment = 0
    if moment not in _CREDIBLE:
        raise UnreadableLine("has no time that can be read")
    return moment


@lru_cache(maxsize=1024)
def _midnight(day: str, zone: str | None) -> int:
    number, month, year = day.split("/")
    return _microseconds(datetime.fromisoformat(f"{year}-{_MONTHS[month.lower()]:02}-{number:0>2}T00:00{zone or ''}"))


def _microseconds(moment: datetime) -> int:
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - EPOCH) // timedelta(microseconds=1)


@lru_cache(maxsize=1024)
def read_status(text: str | None) -> int | None:
    """Return the HTTP status, or None where the client left before there was one."""
    if text in ("0", "000", "-"):
        return None
    # A log that was exported from a data frame may have `200.0`.
    if not text or not re.fullmatch(r"[1-9][0-9][0-9](\.0)?", text):
        raise UnreadableLine("has no status that can be read")
    return int(text[:3])


def read_host(fields: Fields) -> tuple[str | None, int | None]:
    """Return the host and the port that were requested."""
    get = fields.get
    # The host in an absolute target wins. A client that uses the server as a proxy has not requested the site.
    request = _request(fields) if "://" in f"{get('target')} {get('request')} {get('path')}" else None
    host, port = read_authority((request and request["host"]) or get("host"))
    return host, port or read_authority(f":{get('port')}")[1]


def read_address(fields: Fields) -> RequestedAddress:
    """Assemble the requested address from whichever fields the layout has."""
    get, request = fields.get, _request(fields)
    method, scheme, _, target = request.groups() if request else (None, None, None, None)
    if target is not None:
        if "?" not in target and (query := given(get("query"))):
            target += f"?{query.removeprefix('?')}"
        target = _NOT_TEXT.sub(_percent_encoded, target if target.startswith("/") else f"/{target}")
    scheme = (scheme or get("scheme") or "").lower()
    method = method or get("method")
    return RequestedAddress(
        method if method and method.isascii() and method.isalpha() else None,
        scheme if scheme in ("http", "https") else None,
        *read_host(fields),
        target,
    )


def _request(fields: Fields) -> re.Match[str] | None:
    texts = filter(None, map(fields.get, ("target", "request", "path")))
    return next(filter(None, map(_REQUEST.fullmatch, texts)), None)


@lru_cache(maxsize=1024)
def read_authority(text: str | None) -> tuple[str | None, int | None]:
    """Return the host in lower case, and the port. `_` is the name of nginx's default server, and no host."""
    found = _AUTHORITY.fullmatch(_NOT_TEXT.sub("", text or "").lower())
    assert found
    return (None if found[1] == "_" else given(found[1])), int(found[2]) if found[2] else None


def unescaped(text: str) -> str:
    r"""Undo the escapes of Apache and nginx, such as `\"` and `\xC3\xA9`."""
    if "\\" not in text:
        return text
    return _ESCAPE.sub(_unescape, text.encode(errors="surrogateescape")).decode(errors="surrogateescape")


def _unescape(escape: re.Match[bytes]) -> bytes:
    return bytes([int(escape[1], 16)]) if escape[1] else {b"n": b"\n", b"t": b"\t"}.get(escape[2], escape[2])


def _percent_encoded(character: re.Match[str]) -> str:
    """Lines are decoded with `surrogateescape`, which keeps each byte that is not UTF-8."""
    return quote(character[0], errors="surrogateescape" if "\udc80" <= character[0] <= "\udcff" else "replace")
