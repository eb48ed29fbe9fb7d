"""Resolve the addresses that one page names, within a budget."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from sitemap_ingest.parse.addresses import host_of_origin, identity_key, origin_of, resolve

_MAX_HREF_LENGTH = 8192
_MAX_CACHED_LENGTH = 512
# Each resolved address repeats the base, so a small page with a long base could produce gigabytes of addresses. This
# budget is enough for 50,000 ordinary links.
_BUDGET_CHARACTERS = 12_000_000
_CHARACTERS_PER_ADDRESS = 100
_IGNORES_BASE_PATH = re.compile(r"/|https?://")
_STARTS_AS_PATH = re.compile(r"[\w.%-]+(?:[/?]|$)")
_CLIMBS = re.compile(rf"(?:\.\./)+(?={_STARTS_AS_PATH.pattern})")


class LinkTarget(NamedTuple):
    """Where a link leads."""

    url: str
    url_key: str
    host: str


class LinkResolver:
    """Resolves addresses against one base. Once the budget is spent, every new address resolves to None."""

    def __init__(self, base: str) -> None:
        self._base = base
        # A link such as /about means the same on every page. Resolving it against the root lets all pages share the
        # cached result.
        self._root = origin_of(base) + "/"
        self._known: dict[str, LinkTarget | None] = {}
        self._characters_left = _BUDGET_CHARACTERS

    @cached_property
    def _folder(self) -> str:
        """Like the root, this lets the pages of one folder share the result of a link such as ../about."""
        return resolve(self._base, "./") or self._base

    @property
    def is_spent(self) -> bool:
        """Whether an address may have been left out."""
        return self._characters_left < 0

    def url(self, href: str) -> str | None:
        """Return the absolute http(s) address, without a fragment."""
        return resolve(self._base, href) if len(href) <= _MAX_HREF_LENGTH and self._pay(self._base, href) else None

    def target(self, href: str) -> LinkTarget | None:
        """Return where a link leads. A jump within the page is no link."""
        if href not in self._known:
            self._known[href] = None
            address = href.partition("#")[0].strip()
            base = self._base_for(address)
            if 0 < len(address) <= _MAX_HREF_LENGTH and self._pay(base, address):
                is_short = len(base) + len(address) <= _MAX_CACHED_LENGTH
                self._known[href] = (_shared_target if is_short else _target)(base, address)
        return self._known[href]

    def targets(self, hrefs: Iterable[str]) -> dict[str, LinkTarget]:
        """Return the distinct http(s) targets by identity key, in order."""
        targets: dict[str, LinkTarget] = {}
        for target in filter(None, map(self.target, hrefs)):
            targets.setdefault(target.url_key, target)
        return targets

    def _base_for(self, address: str) -> str:
        """Return as much of the base as an address depends on."""
        if _IGNORES_BASE_PATH.match(address):
            return self._root
        return self._folder if _STARTS_AS_PATH.match(address) else self._base

    def _pay(self, base: str, href: str) -> bool:
        self._characters_left -= len(base) + len(href) + _CHARACTERS_PER_ADDRESS
        return self._characters_left >= 0


def _target(base: str, href: str) -> LinkTarget | None:
    url = resolve(base, href)
    key = url and identity_key(url)
    if not (url and key):
        return None
    # The address may contain a password. Its key never does.
    return LinkTarget(key if "@" in url else url, key, host_of_origin(origin_of(key)))


_cached_target = lru_cache(maxsize=16_384)(_target)
_cached_resolve = lru_cache(maxsize=64)(resolve)


def _shared_target(base: str, href: str) -> LinkTarget | None:
    """Where each page is a folder of its own, they share a link such as ../about through the folder above them."""
    if (climb := _CLIMBS.match(href)) and (above := _cached_resolve(base, climb[0])):
        return _cached_target(above, href[climb.end() :])
    return _cached_target(base, href)
