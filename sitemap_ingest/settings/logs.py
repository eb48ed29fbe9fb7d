"""Where a site's access logs are, how they are laid out, and how crawlers in them are verified."""

import ipaddress
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator, TypeAdapter, field_validator

from sitemap_ingest.settings.crawlers import CRAWLERS
from sitemap_ingest.settings.log_format import read_log_format
from sitemap_ingest.settings.model import Settings, mistake_at, nearest_key
from sitemap_ingest.settings.values import Address, Hosts, LocalPath, OneOrMany, Text, has_scheme


def _check_format(text: str) -> str:
    read_log_format(text)
    return text


def _read_network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text, strict=False))
    except ValueError:
        raise ValueError("must be an IP address or range, such as 203.0.113.0/24") from None


def _read_file_or_address(source: Any) -> Path | str:
    kind = Address if isinstance(source, str) and has_scheme(source) else LocalPath
    return TypeAdapter[Path | str](kind).validate_python(source)


RangeSource = Annotated[Path | str, PlainValidator(_read_file_or_address)]


class JsonKeys(Settings):
    """The keys of a JSON log that we would not recognise. A dot leads into an object: `request.uri`."""

    time: Text | None = None
    request: Text | None = None
    method: Text | None = None
    target: Text | None = None
    query: Text | None = None
    status: Text | None = None
    agent: Text | None = None
    host: Text | None = None
    scheme: Text | None = None
    client: Text | None = None
    forwarded: Text | None = None


class LogSettings(Settings):
    """A site's access logs. `paths` are globs. In `ranges`, a Path is a file and a string is an address."""

    paths: Annotated[tuple[LocalPath, ...], OneOrMany] = ()
    format: Annotated[Text, AfterValidator(_check_format)] | None = None
    json_keys: JsonKeys = Field(default_factory=JsonKeys)
    hosts: Hosts = ()
    verify: bool = False
    ranges: dict[Text, Annotated[tuple[RangeSource, ...], OneOrMany]] = Field(default_factory=dict, repr=False)
    proxies: Annotated[tuple[Annotated[Text, AfterValidator(_read_network)], ...], OneOrMany] = ()

    @field_validator("ranges")
    @classmethod
    def _names_crawlers(cls, ranges: dict[str, tuple[Path | str, ...]]) -> dict[str, tuple[Path | str, ...]]:
        for name in ranges:
            if name.lower() not in CRAWLERS:
                raise mistake_at((name,), f"is not a known crawler. {nearest_key(name, list(CRAWLERS))}")
        return {name.lower(): sources for name, sources in ranges.items()}
