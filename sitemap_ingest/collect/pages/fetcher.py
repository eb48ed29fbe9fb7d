"""Follow a page's redirects hop by hop, so that an address is asked once however many chains pass through it."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial

from sitemap_ingest.collect.pages.answers import PageAnswer, read_answer
from sitemap_ingest.collect.pages.backoff import Backoff
from sitemap_ingest.collect.pages.reader import PageReader
from sitemap_ingest.collect.pages.revalidation import Revalidation
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.net.client import Client
from sitemap_ingest.net.cookieless import Cookieless, ask_without_cookies
from sitemap_ingest.net.credentials import Cookies
from sitemap_ingest.net.faults import redirect_fault
from sitemap_ingest.net.reply import Reply
from sitemap_ingest.parse.addresses import identity_key, origin_of
from sitemap_ingest.settings.pages import PageSettings

_ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8"
_TEMPORARY_REDIRECTS = (302, 303, 307)
# Any other error may be the fault of our conditions, as when a firewall dislikes them. The page is then asked without.
_OWN_ERRORS = (404, 410, 429, 502, 503, 504)


@dataclass(slots=True)
class Chain:
    """The answers from a page's address to the end of its redirects. Cached answers add no requests or bytes."""

    answers: list[PageAnswer] = field(default_factory=list)
    final_key: str | None = None
    requests: int = 0
    bytes: int = 0
    reads_error_page: bool = False  # whether the body of a 404 is read like that of a page
    is_wanted: bool = False  # whether a 304 will not do, as for a key page
    is_skipped: bool = False  # whether its last address was not requested, because that host is down

    def charge(self, reply: Reply) -> Reply:
        """Count what a reply cost, and return it."""
        self.requests += reply.requests
        self.bytes += len(reply.body)
        return reply


@dataclass(slots=True)
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    answer: PageAnswer | None = None


class Fetcher:
    """Fetches pages, and remembers every answer of the audit. It is thread-safe.

    With `tests_cookies`, a page that answered after a cookie was returned is asked again without cookies. Set
    `revalidation` to spare the downloads of pages that have not changed.
    """

    def __init__(
        self, client: Client, settings: PageSettings, backoff: Backoff, reader: PageReader, *, tests_cookies: bool
    ) -> None:
        self.revalidation = Revalidation()
        self._tests_cookies = tests_cookies
        self._client = client
        self._settings = settings
        self._backoff = backoff
        self._reader = reader
        self._headers = {"Accept": _ACCEPT} | ({"User-Agent": settings.user_agent} if settings.user_agent else {})
        self._slots: dict[str, _Slot] = {}

    def fetch(self, url: str, url_key: str, scope: Scope, *, reads_error_page: bool = False) -> Chain:
        """Fetch an address that is in scope, and follow its redirects as far as they stay there."""
        chain = Chain(
            final_key=url_key, reads_error_page=reads_error_page, is_wanted=url_key in self.revalidation.wanted
        )
        cookies = Cookies()
        answer = self._ask(url, url_key, chain, cookies, scope)
        chain.answers.append(answer)
        while location := answer.location:
            if len(chain.answers) > self._client.limits.max_redirects:
                fault = redirect_fault([asked.url for asked in chain.answers], location)
                chain.answers[-1] = _unasked(answer.url, fault.error_class, f"{answer.url} {fault.cause}")
                chain.answers[-1].status, chain.answers[-1].refresh_delay = answer.status, answer.refresh_delay
                break
            key = chain.final_key = identity_key(location)
            obstacle = scope.obstacle(key) if key else "is no web page."
            if key and not obstacle:
                answer = self._ask(location, key, chain, cookies, scope)
            else:
                answer = self._stop(location, obstacle)
            chain.answers.append(answer)
        _drop_detour_to_challenge(chain)
        return chain

    def fetch_again(self, url: str, url_key: str, scope: Scope) -> Chain:
        """Fetch an address whatever it answered before."""
        self._slots.pop(url_key, None)
        return self.fetch(url, url_key, scope)

    def forget(self) -> None:
        """Free the memory of the answers and the copies, which is most of a large crawl's."""
        self._slots.clear()
        self.revalidation.copies.by_key.clear()

    def _ask(self, url: str, url_key: str, chain: Chain, cookies: Cookies, scope: Scope) -> PageAnswer:
        slot, revalidation = self._slots.setdefault(url_key, _Slot()), self.revalidation

        def get(conditions: dict[str, str]) -> Reply:
            request = partial(
                self._client.get,
                url,
                headers=self._headers | conditions,
                cookies=cookies,
                follow=False,
                cut_at=self._settings.max_body_bytes,
                reads_error_page=chain.reads_error_page,
            )
            return chain.charge(self._backoff.ask(origin_of(url_key), request))

        with slot.lock:
            if chain.is_wanted:
                revalidation.add_control(url_key)
            answer = slot.answer
            is_doubted = answer and answer.is_not_modified and not revalidation.accepts_304(url_key)
            if answer and not (is_doubted or _depends_on_cookies(answer, chain)):
                cookies.has_been_secure |= url_key.startswith("https:")
            else:
                conditions = revalidation.conditions(url_key)
                reply = get(conditions)
                if conditions and reply.error_class == "http_status" and reply.status not in _OWN_ERRORS:
                    reply = get(conditions := {})
                chain.is_skipped = reply.is_skipped
                # A 304 that was not asked for says nothing about the copy.
                earlier = revalidation.copies.by_key.get(url_key) if conditions or reply.status != 304 else None
                reader, origin_map = self._reader, self._client.origin_map
                answer = read_answer(reply, reader, origin_map, earlier, reads_error_page=chain.reads_error_page)
                if self._tests_cookies and reply.has_returned_cookie and not (answer.error_class or answer.location):
                    answer.cookieless = self._ask_without_cookies(url, url_key, chain, cookies, scope)
                slot.answer = None if reply.is_skipped else answer
            revalidation.inspect(url_key, answer, lambda conditions: get(conditions).status)
            return answer

    def _ask_without_cookies(self, url: str, url_key: str, chain: Chain, cookies: Cookies, scope: Scope) -> Cookieless:
        pause = self._backoff.next_pause(origin_of(url_key))
        get = partial(self._client.get, headers=self._headers, cookies=cookies, pause=pause)
        cookieless, reply = ask_without_cookies(get, url, scope.admits)
        chain.charge(reply)
        return cookieless

    def _stop(self, url: str, obstacle: str | None) -> PageAnswer:
        """Return the answer for a redirect that is not followed. The guard's refusal is reported even out of scope."""
        if refusal := self._client.permits(url):
            return _unasked(url, "refused", refusal)
        return _unasked(url, "not_followed", f"The redirect was not followed, because {url} {obstacle}")


def left_alone(url: str, url_key: str, obstacle: str) -> Chain:
    """Return the chain of an address that we may not ask for."""
    return Chain([_unasked(url, "not_followed", f"It was not asked for, because {url} {obstacle}")], url_key)


def _drop_detour_to_challenge(chain: Chain) -> None:
    """A temporary redirect to a challenge is the wall's own, so the challenge is the answer of the page itself."""
    answers = chain.answers
    while len(answers) > 1 and answers[-1].error_class == "challenge" and answers[-2].status in _TEMPORARY_REDIRECTS:
        error = answers.pop().error
        answers[-1] = replace(answers[-1], location=None, error_class="challenge", error=error)
        chain.final_key = identity_key(answers[-1].url)


def _depends_on_cookies(known: PageAnswer, chain: Chain) -> bool:
    """Tell whether a cached redirect must be requested again, because it may depend on this chain's cookies."""
    return bool(known.location) and any(answer.sets_cookie for answer in (known, *chain.answers))


def _unasked(url: str, error_class: str, error: str) -> PageAnswer:
    return PageAnswer(url, datetime.now(UTC), error_class=error_class, error=error)
