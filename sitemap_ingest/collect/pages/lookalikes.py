"""Record what answers have in common, so that the models can tell when many of them are really one."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sitemap_ingest.collect.pages.fetcher import Chain
from sitemap_ingest.collect.pages.visits import Visit

# This many like answers at the end of a crawl are a run.
MIN_ALIKE = 5
_REFUSALS = (401, 403)
_WITNESSES = 3


class Fingerprint(NamedTuple):
    """One way in which an answer can equal that of another URL. `kind` is `redirect`, `status` or `page`."""

    kind: str
    hash: str


def fingerprints(url_key: str, chain: Chain) -> list[Fingerprint]:
    """Return an answer's fingerprints. A redirect has its own, and that of the response at its end."""
    last, traits = chain.answers[-1], dict[str, object]()
    summary = last.summary
    if chain.final_key and chain.final_key != url_key and last.error_class != "too_many_redirects":
        address, _, query = chain.final_key.partition("?")
        # A query names the page if it is passed on, as from /?p=1 to https://a.test/?p=1, or if the titles differ.
        if not query or query != url_key.partition("?")[2]:
            traits["redirect"] = address, summary.title
    if last.error_class == "http_status" and last.status in _REFUSALS:
        traits["status"] = last.status
    if last.gist_hash:
        # Pages that each name themselves as canonical differ in that, however alike their text is.
        canonicals = {str(link["url_key"]) for link in last.signals.canonicals}
        traits["page"] = summary.title, summary.head_title, last.gist_hash, sorted(canonicals)
    return [Fingerprint(kind, hashlib.sha256(repr(trait).encode()).hexdigest()[:16]) for kind, trait in traits.items()]


class LastAnswers:
    """Notices a crawl that ends in a run of like answers, as it does when a rate limit sets in."""

    def __init__(self, concurrency: int) -> None:
        # Requests that are made together reach the server in any order.
        self._window = MIN_ALIKE + 2 * (concurrency - 1)
        self._latest: list[tuple[datetime, list[Fingerprint]]] = []
        self._witnesses: dict[Fingerprint, Visit] = {}

    def note(self, visit: Visit, chain: Chain, found: list[Fingerprint]) -> None:
        """Take note of a page's answer and its fingerprints."""
        answer = chain.answers[0]
        # A PDF or an image is often served past the limit, and does not end the run.
        if chain.requests and (found or chain.answers[-1].error_class):
            self._latest = sorted([*self._latest, (answer.checked_at, found)])[-self._window :]
        # A home page is a poor witness, because it is often served from a cache that no limit applies to.
        is_home = visit.url_key.count("/") == 3 and visit.url_key.endswith("/")
        is_page = answer.status == 200 and not answer.location and not answer.error_class
        if found and is_page and (not is_home or not self._witnesses) and len(self._witnesses) < _WITNESSES:
            self._witnesses.setdefault(found[0], visit)

    def witness(self, of_no_page: Collection[Fingerprint]) -> Visit | None:
        """Return a page to ask again if the crawl ended in such a run: one that gave a page of its own before.

        One answer is enough if a made-up URL then got it too (`of_no_page`), since it would pass for a soft 404.
        """
        counts = Counter(fingerprint for _, found in self._latest for fingerprint in found)
        shared = {
            fingerprint for fingerprint, count in counts.items() if count >= MIN_ALIKE or fingerprint in of_no_page
        }
        others = [visit for fingerprint, visit in self._witnesses.items() if fingerprint not in shared]
        return others[-1] if shared and others else None
