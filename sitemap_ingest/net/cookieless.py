"""Find out what a client that keeps no cookies gets at an address, as search engines' crawlers keep none."""

from collections.abc import Callable
from typing import TypedDict

from sitemap_ingest.net.reply import Reply

# Enough to recognise a bot challenge.
START_BYTES = 8 * 1024


class Cookieless(TypedDict):
    """Where such a client ends. It is the column `cookieless` of `pages` and `sources`."""

    final_url: str
    status: int | None
    error_class: str | None


def ask_without_cookies(
    get: Callable[..., Reply], url: str, may_follow: Callable[[str], bool] = lambda url: True
) -> tuple[Cookieless, Reply]:
    """Follow an address's redirects until they end or repeat. `get` is `Client.get` with the caller's own options."""
    seen = {url}

    def stops_at(location: str) -> bool:
        if location in seen or not may_follow(location):
            return True
        seen.add(location)
        return False

    reply = get(url, stop_at=stops_at, cut_at=START_BYTES, returns_cookies=False)
    error_class = reply.error_class
    if reply.location:
        error_class = "too_many_redirects" if reply.location in seen else "not_followed"
    return Cookieless(final_url=reply.final_url, status=reply.status, error_class=error_class), reply
