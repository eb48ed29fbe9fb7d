"""The kinds of value that settings hold, each read in the ways that people write it.

A validator's error message is the rest of a sentence that starts with the key, as in "`pause` must be a number". It
never includes the value, which may be a secret.
"""

import ipaddress
import math
import os
import re
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import ada_url
from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from sitemap_ingest.settings.places import Place, bucket_address

KIB = 1024
MIB = 1024 * KIB
# Stands for "no limit", and leaves room for arithmetic in 64 bits.
UNLIMITED = 2**62
LONGEST_WAIT_SECONDS = 86_400

# The folder that relative paths start from: that of sites.yml while it is read, else the working directory.
BASE_FOLDER: ContextVar[Path] = ContextVar("base_folder")

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_GROUPED_DIGITS = re.compile(r"\d{1,3}([, _]\d{3})+")
_QUANTITY = re.compile(r"(\d+(?:\.\d+)?) *([a-z]+) *")
_BYTE_UNITS = {"b": 1, "kb": 10**3, "mb": 10**6, "gb": 10**9, "kib": KIB, "mib": MIB, "gib": KIB * MIB}
_SECOND_UNITS = {
    spelling: seconds
    for seconds, spellings in (
        (0.001, "ms"),
        (1, "s sec second seconds"),
        (60, "m min minute minutes"),
        (3600, "h hour hours"),
        (86_400, "d day days"),
        (7 * 86_400, "w week weeks"),
        (365 * 86_400, "y year years"),
    )
    for spelling in spellings.split()
}


@dataclass(frozen=True)
class AsText:
    """A mark for `Annotated` that tells the JSON Schema of sites.yml how a value may be written as text.

    `pattern` is a regular expression in lower case, which both Python and JavaScript can read. It must match every
    text that the value's validator accepts.
    """

    pattern: str = ".+"


def _fold(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: Any) -> Any:
    if value is None:
        return ()
    return (value,) if isinstance(value, str | dict) else value


def read_count(value: Any) -> Any:
    """Read `25,000`, `2.5e7` and `inf` as whole numbers. Anything else is left for pydantic to judge."""
    if isinstance(value, bool):
        raise ValueError("must be a whole number")
    value = _fold(value)
    if isinstance(value, str) and _GROUPED_DIGITS.fullmatch(value):
        value = int(re.sub(r"\D", "", value))
    elif isinstance(value, str) and re.fullmatch(r"\.?inf|\d+(\.\d+)?e\+?\d+", value):
        value = float(value.lstrip("."))
    return UNLIMITED if isinstance(value, int | float) and value > UNLIMITED else value


def _read_size(value: Any) -> Any:
    quantity = _QUANTITY.fullmatch(_fold(value)) if isinstance(value, str) else None
    if quantity and quantity[2] in _BYTE_UNITS:
        value = math.floor(min(float(quantity[1]) * _BYTE_UNITS[quantity[2]], UNLIMITED))
    return read_count(value)


def _seconds_in(text: str) -> float | None:
    text = _fold(text)
    parts = _QUANTITY.findall(text)
    if not parts or _QUANTITY.sub("", text) or any(unit not in _SECOND_UNITS for _, unit in parts):
        return None
    return sum(float(number) * _SECOND_UNITS[unit] for number, unit in parts)


def _read_seconds(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a number of seconds")
    if isinstance(value, timedelta):
        return value.total_seconds()
    seconds = _seconds_in(value) if isinstance(value, str) else None
    return value if seconds is None else seconds


def _read_duration(value: Any) -> timedelta:
    if isinstance(value, timedelta) and value >= timedelta(0):
        return value
    # A bare number is refused: `retention: 400` read as seconds would delete a year of audits.
    seconds = 0 if str(value).strip() == "0" else _seconds_in(str(value))
    if seconds is None or seconds > 1000 * _SECOND_UNITS["y"]:
        raise ValueError("must be a duration with its unit, such as 7d, 12h or 30m")
    return timedelta(seconds=seconds)


def has_scheme(address: str) -> bool:
    return bool(_SCHEME.match(address.strip()))


def parse_address(address: str, default_scheme: str = "https") -> ada_url.URL:
    """Parse an http(s) address as a browser would. A bare host gets `default_scheme`."""
    address = address.strip()
    complete = address if has_scheme(address) else f"{default_scheme}://{address.removeprefix('//')}"
    try:
        parsed = ada_url.URL(complete)
    except ValueError:
        parsed = None
    # A browser would take the first word of `/sitemap.xml`, `./site` or `https//example.com` for a host.
    is_path = re.match(r"/(?!/)|[.\\]|https?:?/(?!/)|https?//", address, re.IGNORECASE)
    if not parsed or is_path or parsed.protocol not in ("http:", "https:") or re.search(r"[*,;${}]", parsed.hostname):
        raise ValueError("must be an http or https address, such as https://example.com")
    return parsed


def _read_address(address: str) -> str:
    parsed = parse_address(address)
    parsed.hash = ""
    return parsed.href


def _read_host(host: str) -> str:
    """Return the host's name as it stands in a parsed address: in lower case and ASCII, without a port."""
    try:
        return f"[{ipaddress.IPv6Address(host)}]"
    except ValueError:
        pass
    try:
        parsed = parse_address(host)
    except ValueError:
        parsed = None
    if not parsed or re.search(r"/\d+$", host):
        raise ValueError("must be one host name or IP address, such as staging.example.com")
    return parsed.hostname


def _read_header_text(text: str) -> str:
    if re.search(r"[\x00-\x08\x0a-\x1f\x7f]", text):
        raise ValueError("must be one line, without control characters")
    return text


def _read_path(path: Any) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise ValueError("must be a path")
    return BASE_FOLDER.get(Path.cwd()) / os.path.expanduser(str(path).strip())  # noqa: PTH111 (Path's can raise)


def _read_place(place: Any) -> Place:
    return (isinstance(place, str) and bucket_address(place)) or _read_path(place)


def _read_postgres_url(url: str) -> str:
    """SQLAlchemy's addresses name a driver, which libpq does not take."""
    if not (found := re.fullmatch(r"(?is)postgres(?:ql)?(?:\+\w+)?://(.*)", url.strip())):
        raise ValueError("must be an address such as postgresql://user:password@host/database")
    if re.search(r"[/@].*@", found[1].partition("?")[0]) or "@" in found[1].partition("?")[2].partition("=")[0]:
        raise ValueError("has a `/`, `?` or `@` in its password. Write them as %2F, %3F and %40")
    return f"postgresql://{found[1]}"


def _existing(path: Path) -> Path:
    if not os.path.exists(path):  # noqa: PTH110 (Path's can raise)
        raise ValueError("must be the path of a file that exists")
    return path


# Marks for `Annotated`: ignore letter case, and take a single value as a list of one.
AnyCase = BeforeValidator(_fold)
OneOrMany = BeforeValidator(_listed)

COUNT_TEXT = AsText(r"\d{1,3}([, _]\d{3})+|\.?inf|\d+(\.\d+)?e\+?\d+")
_SIZE_TEXT = AsText(rf"{COUNT_TEXT.pattern}|\d+(\.\d+)? *({'|'.join(_BYTE_UNITS)})")
_DURATION_TEXT = AsText(rf"0|(\d+(\.\d+)? *({'|'.join(_SECOND_UNITS)}) *)+")

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
HeaderText = Annotated[Text, AfterValidator(_read_header_text)]
HeaderValue = Annotated[str, StringConstraints(strip_whitespace=True), AfterValidator(_read_header_text)]
Count = Annotated[int, Field(ge=0), BeforeValidator(read_count), COUNT_TEXT]
PositiveCount = Annotated[int, Field(ge=1), BeforeValidator(read_count), COUNT_TEXT]
Workers = Annotated[int, Field(ge=1, le=256), BeforeValidator(read_count), COUNT_TEXT]
Size = Annotated[int, Field(ge=1), BeforeValidator(_read_size), _SIZE_TEXT]
Seconds = Annotated[float, Field(ge=0, le=LONGEST_WAIT_SECONDS), BeforeValidator(_read_seconds), _DURATION_TEXT]
PositiveSeconds = Annotated[float, Field(gt=0, le=LONGEST_WAIT_SECONDS), BeforeValidator(_read_seconds), _DURATION_TEXT]
Duration = Annotated[timedelta, BeforeValidator(_read_duration), _DURATION_TEXT]
Address = Annotated[Text, AfterValidator(_read_address)]
Hosts = Annotated[tuple[Annotated[Text, AfterValidator(_read_host)], ...], OneOrMany]
LocalPath = Annotated[Path, BeforeValidator(_read_path)]
PathOrBucket = Annotated[Place, BeforeValidator(_read_place)]
PostgresUrl = Annotated[str, AfterValidator(_read_postgres_url)]
ExistingPath = Annotated[LocalPath, AfterValidator(_existing)]
