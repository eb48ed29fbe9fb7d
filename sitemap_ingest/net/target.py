"""An address, taken apart once so that the guard and the connection cannot read it differently."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

import ada_url

from sitemap_ingest.net.faults import Fault
from sitemap_ingest.normal_form import normal_form

DEFAULT_PORTS = {"http": 80, "https": 443}

# The parts of an address in normal form, where `@` and `:` are escaped in a login.
_NORMAL_FORM = re.compile(r"(https?)://(?:([^:@/]*)(?::([^@/]*))?@)?((\[[^/\]]*\]|[^:/]*)(?::(\d+))?)(/[^#]*)")
_LOGIN = re.compile(r"^(\s*[a-z][a-z0-9+.-]*:[/\\]+)[^/\\?#]*@", re.IGNORECASE)
_WRITTEN_HOST = re.compile(r"\s*(?:https?:[/\\]*|[/\\]{2,})(?:[^/\\?#]*@)?([^/\\?#:\s]*)", re.IGNORECASE)
_DOTTED_QUAD = re.compile(r"\d+\.\d+\.\d+\.\d+")


@dataclass(frozen=True)
class RequestTarget:
    """An http(s) address as a browser would send it: in ASCII, without credentials or fragment."""

    scheme: str
    hostname: str  # an IPv6 address stands in brackets
    port: int
    host: str  # with the port, unless that is the default
    path: str = field(repr=False)  # with the query
    login: tuple[str, str] | None = field(repr=False)
    is_disguised: bool  # an IPv4 address that was written as one number, in hex or in octal

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"

    @property
    def url(self) -> str:
        return self.origin + self.path


def parse_target(url: str, *, written: str | None = None) -> RequestTarget:
    """Take an absolute address apart. `written` is the reference that it was resolved from, if any."""
    try:
        parts = _NORMAL_FORM.match(normal_form(url))
    except ValueError:
        raise Fault("invalid_url", "is not a valid absolute address. Correct it.") from None
    if parts is None:
        raise Fault("refused", "is neither an http nor an https address, so it is not fetched. Correct it.")
    scheme, username, password, host, hostname, port, path = parts.groups("")
    written_host = _WRITTEN_HOST.match(written or url) if _DOTTED_QUAD.fullmatch(hostname) else None
    login = unquote(username), unquote(password)
    return RequestTarget(
        scheme=scheme,
        hostname=hostname,
        port=int(port or DEFAULT_PORTS[scheme]),
        host=host,
        path=path,
        # A listed URL's password is masked on reading, and the mask must not take the place of the user's own login.
        login=login if any(login) and login[1] != "***" else None,
        is_disguised=bool(written_host and written_host[1].rstrip(".") != hostname),
    )


def resolve_location(base: RequestTarget, location: str) -> str:
    """Return where a Location header points. Its bytes are escaped as they are, whatever their encoding."""
    escaped = re.sub(r"[\x80-\xff]+", lambda run: quote(run[0], encoding="latin-1"), location)
    try:
        return without_login(ada_url.join_url(base.url, escaped).partition("#")[0])
    except ValueError:
        raise Fault("protocol", "redirects to something that is no address. Correct its Location header.") from None


def without_login(url: str) -> str:
    return _LOGIN.sub(r"\1", url) if "@" in url else url
