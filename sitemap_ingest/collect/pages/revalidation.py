"""Decide which pages are only asked whether they have changed, and notice when a site's 304 would hide a change.

Servers keep an ETag while a header or the template changes. So the key pages, those with open findings and a rotating
tenth of the rest are downloaded whole. These are the controls. If one has changed and its server would have answered
304, no 304 of the site is believed in this audit.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import islice

from sitemap_ingest.collect.pages.answers import PageAnswer
from sitemap_ingest.collect.pages.copies import Copies
from sitemap_ingest.collect.pages.readings import Copy
from sitemap_ingest.net.reply import http_date
from sitemap_ingest.parse.html.signals import Signals, with_header_signals

# Each page is a control in one of this many checks.
TURNS = 10
MIN_CONTROLS = 10

_COMPRESSED = re.compile(r'-(gzip|br)"$')


class Revalidation:
    """The conditional requests of one audit. It is thread-safe. Without arguments, every page is downloaded.

    Attributes:
        stale_url: A page that has changed behind its validators, once one is found.
        is_over: Set when no 304 could be taken back any more. Later requests have no conditions.
    """

    def __init__(
        self,
        copies: Copies | None = None,
        queue: Iterable[str] = (),
        wanted: Iterable[str] = (),
        *,
        may_be_cut: bool = False,
    ) -> None:
        """`queue` has the keys of the pages in the order of the crawl, and `wanted` those that must be downloaded."""
        self.copies = copies or Copies()
        self.stale_url: str | None = None
        self.is_over = False
        self.wanted = frozenset(wanted)
        known = {key: copy for key, copy in self.copies.by_key.items() if _conditions(copy)}
        self._controls = known.keys() & self.wanted
        # To reach the least number, the pages whose turn is nearest take it early. If the crawl may be cut short, the
        # very first ones do.
        others = (key for key in queue if key in known and key not in self._controls)
        start = islice(others, MIN_CONTROLS if may_be_cut else TURNS * MIN_CONTROLS)
        self._controls.update(sorted(start, key=lambda key: known[key].turn)[:MIN_CONTROLS])
        self._controls.update(key for key, copy in known.items() if not copy.turn)
        self._inspected: set[str] = set()

    def add_control(self, url_key: str) -> None:
        """Have a page downloaded, because a wanted one redirects to it."""
        if (copy := self.copies.by_key.get(url_key)) and _conditions(copy):
            self._controls.add(url_key)

    def accepts_304(self, url_key: str) -> bool:
        """Tell whether a 304 is enough to know a page."""
        return not (self.stale_url or url_key in self._controls)

    def conditions(self, url_key: str) -> dict[str, str]:
        """Return the headers that ask whether a page has changed, or none if it must be downloaded."""
        copy = self.copies.by_key.get(url_key)
        return _conditions(copy) if copy and self.accepts_304(url_key) and not self.is_over else {}

    def inspect(self, url_key: str, answer: PageAnswer, ask: Callable[[dict[str, str]], int | None]) -> None:
        """Compare a control with its copy. `ask` requests the page with these headers, and returns the status."""
        if self.stale_url or url_key not in self._controls or url_key in self._inspected:
            return
        self._inspected.add(url_key)
        old, new = self.copies.by_key[url_key], answer.copy
        says_nothing = answer.status == 429 or answer.error_class in ("challenge", "refused")
        if says_nothing or (new and (_says_the_same(answer.url, old, new) or _has_new_validators(old, new))):
            return
        # An application may answer 304 before it renders a template that fails. Only asking shows that, and only asking
        # again tells it from a passing error.
        has_same_validators = new and _conditions(new) == _conditions(old)
        if has_same_validators or (ask(_conditions(old)) == 304 and (new or ask({}) == answer.status)):
            self.stale_url = answer.url


def _conditions(copy: Copy) -> dict[str, str]:
    """Apache adds `-gzip` or `-br` to the ETag of what it compresses, and answers 304 only to the ETag without that.

    The date alone would not do, since a file that is rolled back has an older one.
    """
    etags = dict.fromkeys((copy.etag, _COMPRESSED.sub('"', copy.etag))) if copy.etag else ()
    values = {"If-None-Match": ", ".join(etags), "If-Modified-Since": copy.last_modified}
    return {name: value for name, value in values.items() if value}


def _plain(etag: str) -> str:
    """Turning compression on changes an ETag in these ways, and a server may still answer 304 to the old one."""
    return _COMPRESSED.sub('"', etag.removeprefix("W/"))


def _says_the_same(url: str, old: Copy, new: Copy) -> bool:
    """Compare facts and not bytes, so that a nonce in the markup or in a header is no change."""
    before, now = (with_header_signals(Signals(), url, each.link_headers, each.robots_headers) for each in (old, new))
    return old.digest == new.digest and before == now


def _has_new_validators(old: Copy, new: Copy) -> bool:
    """Whether each validator has moved on. After a rollback the date is older, and many servers then answer 304."""
    before, now = (http_date(each.last_modified or "") for each in (old, new))
    is_later = not old.last_modified or bool(before and now and now > before)
    return is_later and (not old.etag or bool(new.etag and _plain(new.etag) != _plain(old.etag)))
