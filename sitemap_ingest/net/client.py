"""The HTTP client that every request goes through."""

import contextlib
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Self

from urllib3 import HTTPHeaderDict

from sitemap_ingest.net.allowance import Allowance
from sitemap_ingest.net.body import read_body
from sitemap_ingest.net.challenges import challenger
from sitemap_ingest.net.credentials import Cookies, basic_authorization
from sitemap_ingest.net.faults import Fault, redirect_fault, skipped_fault, status_fault
from sitemap_ingest.net.guard import Guard, Resolver, resolve_name
from sitemap_ingest.net.origins import OriginMap
from sitemap_ingest.net.pacing import Clock, LongWaits, Pacer, backoff, retry_after
from sitemap_ingest.net.preparation import Hop, Preparer
from sitemap_ingest.net.reply import REDIRECT_STATUSES, Reply
from sitemap_ingest.net.target import RequestTarget, parse_target, resolve_location, without_login
from sitemap_ingest.net.transport import NETWORK_ERRORS, Transport
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.request import RequestPolicy, Retry, interval_of

# The body of a redirect or an error is read only to free the connection and to recognise a challenge.
_ERROR_BODY_BYTES = 64 * 1024
_ERROR_BODY_SECONDS = 1.0
_MAX_QUOTED_URL_LENGTH = 300
_OVERLOAD_STATUSES = (429, 502, 503, 504)


@dataclass
class _Outcome:
    """The result of one attempt at one address."""

    status: int | None = None
    headers: HTTPHeaderDict = field(default_factory=HTTPHeaderDict)
    body: bytes = b""
    is_cut: bool = False
    fault: Fault | None = None
    is_skipped: bool = False


@dataclass
class _Call:
    """One `get` or `send`: what was asked for, and what has happened so far."""

    method: str
    url: str
    headers: Mapping[str, str]
    seconds_left: float
    max_bytes: int
    cookies: Cookies
    body: bytes = b""
    cut_at: int | None = None
    stop_at: Callable[[str], bool] | None = None
    pause: float = 0.0
    reads_error_page: bool = False
    returns_cookies: bool = True
    on_overload: Callable[[float], None] | None = None
    chain: list[str] = field(default_factory=list)
    location: str | None = None
    started_at: datetime | None = None
    elapsed: float = 0.0
    requests: int = 0


class Client:
    """Makes guarded, bounded and paced requests. It is thread-safe, and a network fault is a Reply, never an exception.

    `credential_hosts` are the addresses or bare hosts that get the policy's `auth`, `headers` and client certificate.
    `origin_map` rewrites every address that is asked for or redirected to. A host that asks for a longer wait than the
    policy allows gets no more requests from this client, except as `LongWaits` says of `long_wait_urls`. A request
    beyond the `allowance` raises `AllowanceSpent`.
    """

    def __init__(
        self,
        policy: RequestPolicy,
        limits: Limits,
        *,
        credential_hosts: Iterable[str] = (),
        origin_map: OriginMap | None = None,
        long_wait_urls: Collection[str] = (),
        allowance: Allowance | None = None,
        resolver: Resolver = resolve_name,
        clock: Clock = time,
    ) -> None:
        self.origin_map = origin_map or OriginMap()
        self.limits = limits
        self._retry = policy.retry or Retry(max_tries=1)
        self._interval = interval_of(policy.throttle)
        self._clock = clock
        self._pacer = Pacer(clock)
        self._allowance = allowance
        self.long_waits = LongWaits(long_wait_urls)
        self._guard = Guard(policy.allow_hosts, resolver)
        self._preparer = Preparer(policy, credential_hosts)
        self.user_agent = self._preparer.user_agent
        self._transport = Transport(policy, self._guard, limits.timeout, allowance)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def permits(self, url: str) -> str | None:
        """Return the guard's reason to refuse an address, or None. Its host is looked up, and not contacted."""
        try:
            self._guard.check(parse_target(url), self.limits.timeout)
        except Fault as fault:
            return f"{_quoted(without_login(url))} {fault.cause}"
        return None

    def get(
        self,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        follow: bool = True,
        max_bytes: int | None = None,
        cut_at: int | None = None,
        stop_at: Callable[[str], bool] | None = None,
        pause: float = 0.0,
        cookies: Cookies | None = None,
        reads_error_page: bool = False,
        returns_cookies: bool = True,
        on_overload: Callable[[float], None] | None = None,
    ) -> Reply:
        """Fetch an address.

        Args:
            url: The address.
            headers: Sent with every request, redirects included.
            follow: Whether to follow redirects. One that is not followed is no error, and sets the reply's `location`.
            max_bytes: A larger body is an error.
            cut_at: A larger body is cut to this size.
            stop_at: A redirect is not followed if this returns true for its target.
            pause: The least time since the last request to the same host.
            cookies: A caller who follows redirects itself passes the same object for each request of one chain.
            reads_error_page: Whether to read the whole body of an error such as a 404, and not only its start.
            returns_cookies: If false, the cookies that responses set are not sent back.
            on_overload: Called before any retry if an attempt shows signs of overload, with its monotonic start time.
        """
        max_bytes = self.limits.max_bytes if max_bytes is None else max_bytes
        url = self.origin_map.rewrite(url)
        call = _Call("GET", url, headers or {}, self.limits.timeout, max_bytes, cookies or Cookies())
        call.cut_at, call.stop_at, call.pause, call.reads_error_page = cut_at, stop_at, pause, reads_error_page
        call.returns_cookies, call.on_overload = returns_cookies, on_overload
        if not returns_cookies:
            call.cookies = call.cookies.emptied()
        answer = self._follow(call, follow)
        return _reply(call, answer, subject=_quoted(call.chain[-1]))

    def send(self, method: str, url: str, *, headers: Mapping[str, str] | None = None, body: bytes = b"") -> Reply:
        """Send data to an address that may be a secret: errors name only its host. A redirect is an error."""
        call = _Call(method.upper(), url, headers or {}, self.limits.timeout, self.limits.max_bytes, Cookies(), body)
        answer = self._follow(call, follow=False)
        if call.location and answer.status:
            answer.fault = status_fault(answer.status, "Nothing was delivered. Configure the address it redirects to.")
        subject = "The address"
        with contextlib.suppress(Fault):
            subject = parse_target(url).host
        return _reply(call, answer, subject=subject)

    def _follow(self, call: _Call, follow: bool) -> _Outcome:
        """Request the address, follow its redirects, and return the last outcome."""
        call.chain.append(without_login(call.url))
        answer = _Outcome()
        try:
            first = target = parse_target(call.url)
            while True:
                answer = self._ask(call, target, login=first.login if target.origin == first.origin else None)
                if answer.fault or answer.status not in REDIRECT_STATUSES:
                    return answer
                written = answer.headers.getlist("Location")[0]
                call.location = self.origin_map.rewrite(resolve_location(target, written))
                if not follow or (call.stop_at and call.stop_at(call.location)):
                    return answer
                if len(call.chain) > self.limits.max_redirects:
                    raise redirect_fault(call.chain, call.location)
                location, call.location, answer = call.location, None, _Outcome()
                call.chain.append(location)
                target = parse_target(location, written=written)
        except Fault as fault:
            answer.fault = fault.with_traceback(None)  # Its frames would keep the body in memory.
            return answer

    def _ask(self, call: _Call, target: RequestTarget, login: tuple[str, str] | None) -> _Outcome:
        """Request one address, and retry as the policy says. Each retry gets as much time as the first attempt."""
        headers = {**call.headers, "Authorization": basic_authorization(*login)} if login else call.headers
        tries, down_hosts = 0, self.long_waits.down_hosts
        while True:
            if target.host not in down_hosts:
                self._pacer.wait(target.host, max(self._interval, call.pause))
            # Another thread may have been turned away during the wait.
            if target.host in down_hosts:
                status = down_hosts[target.host]
                return _Outcome(status, fault=skipped_fault(status), is_skipped=True)
            if self._allowance:
                self._allowance.wait()
            call.started_at = call.started_at or datetime.now(UTC)
            started = time.monotonic()
            answer = self._attempt(call, self._preparer.prepare(call.method, target, headers, call.body, call.cookies))
            seconds = time.monotonic() - started
            call.elapsed += seconds
            if call.on_overload and _shows_overload(answer):
                call.on_overload(started)
            tries += 1
            is_worth_retrying = self._is_worth_retrying(call, answer)
            asked_for = retry_after(answer.headers) if is_worth_retrying else None
            if not is_worth_retrying:
                self._pacer.note_answer(target.host)
                self.long_waits.urls.discard(target.url)
            elif asked_for is not None and not self._agrees_to_wait(target.host, asked_for):
                self.long_waits.note(target, answer.status)
                is_worth_retrying = False
            if tries >= self._retry.max_tries or not is_worth_retrying or target.host in down_hosts:
                call.seconds_left -= seconds
                return answer
            if asked_for is None:
                self._clock.sleep(backoff(self._retry, tries))

    def _agrees_to_wait(self, host: str, seconds: float) -> bool:
        """Delay every request to a host as its Retry-After asks, unless that is too long, alone or in a row."""
        longest, tries = self._retry.backoff_max, self._retry.max_tries
        return seconds <= longest and (tries == 1 or self._pacer.hold(host, seconds, longest * tries))

    def _is_worth_retrying(self, call: _Call, answer: _Outcome) -> bool:
        if answer.fault is None:
            return False
        if answer.fault.error_class == "http_status":
            return answer.status in self._retry.statuses
        # A POST is not retried, because its data may have arrived before the connection failed.
        return self._retry.retry_on_failure and answer.fault.is_transient and call.method != "POST"

    def _attempt(self, call: _Call, hop: Hop) -> _Outcome:
        answer = _Outcome()
        try:
            with self._transport.open(hop, call.seconds_left) as (response, attempt):
                status = answer.status = response.status
                answer.headers = response.headers
                if call.returns_cookies and "Set-Cookie" in answer.headers:
                    call.cookies.keep(hop.request, response)
                if 200 <= status < 300:
                    answer.body, answer.is_cut = read_body(response, max_bytes=call.max_bytes, cut_at=call.cut_at)
                else:
                    size = _ERROR_BODY_BYTES
                    if call.reads_error_page:
                        size = call.cut_at or call.max_bytes
                    else:
                        attempt.deadline = min(attempt.deadline, time.monotonic() + _ERROR_BODY_SECONDS)
                    with contextlib.suppress(Fault, *NETWORK_ERRORS):
                        answer.body, answer.is_cut = read_body(response, max_bytes=size, cut_at=size)
            answer.fault = _fault_in(status, answer)
        except Fault as fault:
            answer.fault = fault
        if answer.fault and answer.fault.error_class == "refused":
            self._pacer.forget(hop.target.host)
        else:
            call.requests += 1
        return answer


def _fault_in(status: int, answer: _Outcome) -> Fault | None:
    if vendor := challenger(status, answer.headers, answer.body):
        return Fault("challenge", f"answered with a bot challenge from {vendor}. Let this user agent through there.")
    if status in REDIRECT_STATUSES:
        has_location = any(answer.headers.getlist("Location")[:1])
        return None if has_location else status_fault(status, "It does not say where to: add a Location header.")
    return None if 200 <= status < 300 or status == 304 else status_fault(status)


def _shows_overload(answer: _Outcome) -> bool:
    if answer.fault is None:
        return False
    is_turned_away = answer.status in _OVERLOAD_STATUSES or "Retry-After" in answer.headers
    return is_turned_away or answer.fault.error_class in ("timeout", "connection")


def _quoted(url: str) -> str:
    start = url[:_MAX_QUOTED_URL_LENGTH]
    printable = start if start.isprintable() else "".join(sign if sign.isprintable() else "?" for sign in start)
    return printable + ("…" if len(url) > _MAX_QUOTED_URL_LENGTH else "") or "An empty address"


def _reply(call: _Call, answer: _Outcome, *, subject: str) -> Reply:
    return Reply(
        url=call.chain[0],
        final_url=call.chain[-1],
        status=answer.status,
        redirect_chain=tuple(call.chain) if len(call.chain) > 1 else (),
        location=call.location,
        headers=answer.headers,
        body=answer.body,
        is_cut=answer.is_cut,
        error_class=answer.fault.error_class if answer.fault else None,
        error=f"{subject} {answer.fault.cause}" if answer.fault else None,
        started_at=call.started_at or datetime.now(UTC),
        elapsed=call.elapsed,
        requests=call.requests,
        is_skipped=answer.is_skipped,
        has_returned_cookie=call.cookies.have_been_returned,
    )
