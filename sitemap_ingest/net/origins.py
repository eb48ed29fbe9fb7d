"""Put one origin in the place of another, so that a staging site can stand in for the live one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import ada_url

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.settings.values import parse_address

_EXAMPLE = "https://example.com=https://staging.example.com"


@dataclass(frozen=True)
class OriginMap:
    """Pairs of an origin and the one that stands in for it. No origin is on both sides."""

    pairs: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, origins: Mapping[str, str] | None) -> Self:
        """Read what a caller gave. A bare host stands for both its schemes on the left, and for https on the right."""
        if not isinstance(origins, Mapping | None):
            raise SettingsError(f"`origin_map` must be a dict of origins, not {type(origins).__name__}.")
        pairs: dict[str, str] = {}
        for written, target in (origins or {}).items():
            new = _origin(target, "https")
            for old in {_origin(written, "https"), _origin(written, "http")} - {new}:
                if pairs.setdefault(old, new) != new:
                    raise SettingsError(f"{old} is mapped to both {pairs[old]} and {new}. Keep one of them.")
        if both := pairs.keys() & pairs.values():
            raise SettingsError(f"{min(both)} is on both sides of the map. Map each origin straight to the last one.")
        return cls(tuple(sorted(pairs.items())))

    @property
    def origins(self) -> frozenset[str]:
        """The origins on both sides."""
        return frozenset(origin for pair in self.pairs for origin in pair)

    @property
    def targets(self) -> list[str]:
        """The origins that are asked in place of others."""
        return sorted({new for _, new in self.pairs})

    def rewrite(self, url: str) -> str:
        """Return an address on the origin that stands in for its own. Anything else comes back as it is."""
        if not self.pairs:
            return url
        try:
            address = ada_url.URL(url)
        except ValueError:
            return url
        new = dict(self.pairs).get(f"{address.protocol}//{address.host}")
        return f"{new}/{address.href.split('/', 3)[3]}" if new else url


def _origin(text: object, scheme: str) -> str:
    """The text may hold a password, so a message quotes only its host."""
    try:
        address = parse_address(text if isinstance(text, str) else "", scheme)
    except ValueError:
        raise SettingsError(f"Each side of a map must be an http or https origin, as in {_EXAMPLE}.") from None
    if address.username or address.password:
        raise SettingsError(f"The map holds a login for {address.host}. Put it in the address of the new site.")
    if address.pathname != "/" or address.search:
        raise SettingsError(f"A map rewrites whole origins. Leave out what follows {address.host}, as in {_EXAMPLE}.")
    return address.origin
