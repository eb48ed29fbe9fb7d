"""Credentials and cookies, and the hosts to which they may be sent."""

import base64
from collections.abc import Iterable

from requests import PreparedRequest
from requests.cookies import RequestsCookieJar, extract_cookies_to_jar, get_cookie_header
from urllib3 import BaseHTTPResponse

from sitemap_ingest.net.faults import Fault
from sitemap_ingest.net.target import RequestTarget, parse_target
from sitemap_ingest.settings.request import BasicAuth, BearerAuth, RequestPolicy
from sitemap_ingest.settings.values import has_scheme


class Cookies:
    """What one chain of redirects remembers: its cookies, and whether it has been on https."""

    def __init__(self) -> None:
        self._jar: RequestsCookieJar | None = None
        self.has_been_secure = False
        self.have_been_returned = False

    def emptied(self) -> "Cookies":
        """Return the same chain's memory without its cookies."""
        cookies = Cookies()
        cookies.has_been_secure = self.has_been_secure
        return cookies

    def keep(self, request: PreparedRequest, response: BaseHTTPResponse) -> None:
        self._jar = self._jar or RequestsCookieJar()
        extract_cookies_to_jar(self._jar, request, response)  # type: ignore[no-untyped-call]

    def add_to(self, request: PreparedRequest) -> None:
        """Add the cookies that apply to the request's address, after any that the policy's headers set."""
        if self._jar:
            configured = request.headers.pop("Cookie", None)
            kept = get_cookie_header(self._jar, request)  # type: ignore[no-untyped-call]
            self.have_been_returned |= bool(kept)
            if configured or kept:
                request.headers["Cookie"] = "; ".join(filter(None, (configured, kept)))


class CredentialHosts:
    """The hosts that get the credentials and custom headers.

    An entry that is an address admits its origin, and the same host over https. An entry that is a bare host admits
    both schemes, and any port unless it names one.
    """

    def __init__(self, entries: Iterable[str]) -> None:
        self._origins: set[str] = set()
        self._hosts: set[str] = set()
        for entry in entries:
            try:
                target = parse_target(entry if has_scheme(entry) else f"https://{entry}")
            except Fault:
                continue  # An invalid address is reported when it is requested.
            if has_scheme(entry):
                self._origins |= {target.origin, f"https://{target.host}"}
            else:
                self._hosts.add(target.host)

    def admit(self, target: RequestTarget, cookies: Cookies) -> bool:
        if cookies.has_been_secure and target.scheme == "http":
            return False
        return target.origin in self._origins or not self._hosts.isdisjoint((target.host, target.hostname))


def private_headers(policy: RequestPolicy) -> dict[str, str]:
    """Return the headers that only the credential hosts get."""
    match policy.auth:
        case BasicAuth(username=username, password=password):
            return {**policy.headers, "Authorization": basic_authorization(username, password)}
        case BearerAuth(token=token):
            return {**policy.headers, "Authorization": f"Bearer {token}"}
    return dict(policy.headers)


def basic_authorization(username: str, password: str) -> str:
    return "Basic " + base64.b64encode(f"{username}:{password}".encode(errors="surrogateescape")).decode()
