"""Learn what a site shows for a page that it does not have, from one request to an address that cannot exist."""

from __future__ import annotations

from collections.abc import Iterator
from os.path import commonprefix

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.pages.backoff import Backoff
from sitemap_ingest.collect.pages.fetcher import Fetcher
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.parse.addresses import origin_of

# The name tells whoever reads the server's log what the request was for.
NO_SUCH_PAGE = "sitemap-audit-no-such-page-7c1e94b3"
MAX_ORIGINS = 20


class ErrorPages:
    """Asks in the folder that an origin's pages share, since a site in a folder has an error page of its own."""

    def __init__(self) -> None:
        self._first_keys: dict[str, str] = {}
        self._prefixes: dict[str, str] = {}

    def note(self, url_key: str) -> None:
        """Take note of an address that gave an HTML page."""
        origin = origin_of(url_key)
        if origin in self._prefixes or len(self._prefixes) < MAX_ORIGINS:
            first = self._first_keys.setdefault(origin, url_key)
            self._prefixes[origin] = commonprefix([self._prefixes.get(origin, first), url_key])

    def ask(self, fetcher: Fetcher, scope: Scope, backoff: Backoff) -> Iterator[Row]:
        """Yield the `error_pages` of `coverage`."""
        for origin, prefix in self._prefixes.items():
            # The shared folder may lie outside `include`, or be disallowed.
            addresses = (_beside(prefix), _beside(self._first_keys[origin]))
            url = next((address for address in addresses if not scope.obstacle(address)), None)
            if url is None or backoff.is_down(origin):
                continue
            chain = fetcher.fetch(url, url, scope, reads_error_page=True)
            last = chain.answers[-1]
            yield {
                "url": url,
                "final_status": last.status,
                "final_key": chain.final_key,
                "named_keys": [link["url_key"] for link in (*last.signals.canonicals, *last.signals.alternates)],
                **last.summary._asdict(),
            }


def _beside(address: str) -> str:
    return f"{address.partition('?')[0].rpartition('/')[0]}/{NO_SUCH_PAGE}"
