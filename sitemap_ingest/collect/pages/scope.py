"""Which pages our crawler may ask for."""

from __future__ import annotations

from dataclasses import dataclass

from sitemap_ingest.collect.robots import RobotsFiles
from sitemap_ingest.parse.addresses import host_of, identity_key, origin_of


@dataclass(frozen=True)
class Scope:
    """The hosts, prefixes and robots.txt rules that bound a crawl. `hosts` of None means any."""

    robots: RobotsFiles
    hosts: frozenset[str] | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    def has_host(self, url_key: str) -> bool:
        """Tell whether an address is on one of the site's own hosts."""
        return self.hosts is None or host_of(url_key) in self.hosts

    def has_path(self, url_key: str) -> bool:
        """Tell whether `include` and `exclude` admit an address."""
        return (not self.include or url_key.startswith(self.include)) and not url_key.startswith(self.exclude)

    def is_closed(self, url_key: str) -> bool:
        """Tell whether an address is the site's own, and out of reach while its robots.txt cannot be read."""
        return self.has_host(url_key) and self.robots.is_closed(origin_of(url_key))

    def admits(self, url: str) -> bool:
        """Tell whether an address, in any spelling, may be asked for."""
        url_key = identity_key(url)
        return url_key is not None and not self.obstacle(url_key)

    def obstacle(self, url_key: str) -> str | None:
        """Return what keeps us from an address, as the end of a sentence that names it, or None."""
        if not self.has_host(url_key):
            return "is not on one of the site's hosts. Add its host to `hosts` if it is yours."
        if not self.has_path(url_key):
            return "is left out by `include` or `exclude`."
        if self.is_closed(url_key):
            return "has a robots.txt that could not be read."
        if self.robots.forbids(origin_of(url_key), [url_key])[0]:
            return "is disallowed for our crawler by robots.txt."
        return None
