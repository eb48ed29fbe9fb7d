"""What came of asking for one address."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from urllib3 import HTTPHeaderDict

REDIRECT_STATUSES = (301, 302, 303, 307, 308)

_CHARSET = re.compile(r""";\s*charset\s*=\s*["']?([^\s;,"']+)""", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Reply:
    """The answer to a request, or why there is none.

    Attributes:
        url: The address that was asked for, less any credentials in it.
        final_url: The last address that was asked, or refused.
        status: The status that `final_url` gave. None when it gave none.
        redirect_chain: Every address from `url` to `final_url`. Empty without a redirect.
        location: The absolute target of a redirect that was not followed.
        headers: The headers that came with `status`.
        body: The body with its Content-Encoding undone. After an error status, usually only its start.
        is_cut: Whether the body goes on past `cut_at`.
        error_class: One of `contracts.sitemaps.FETCH_ERRORS`. None when the answer is usable.
        error: The cause and the next step, in whole sentences.
        started_at: When the first request began.
        elapsed: Seconds spent on the network, without waits for pacing and backoff.
        requests: Requests made, redirects and retries included.
        is_skipped: Whether `final_url` was not requested, because its host had asked for too long a wait. `status` is
            then the one that came with that Retry-After.
        has_returned_cookie: Whether a request of its chain of redirects sent back a cookie that a response had set.
    """

    url: str = field(repr=False)
    final_url: str = field(repr=False)
    status: int | None = None
    redirect_chain: tuple[str, ...] = field(default=(), repr=False)
    location: str | None = field(default=None, repr=False)
    headers: HTTPHeaderDict = field(default_factory=HTTPHeaderDict, repr=False)
    body: bytes = field(default=b"", repr=False)
    is_cut: bool = False
    error_class: str | None = None
    error: str | None = None
    started_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    elapsed: float = 0.0
    requests: int = 0
    is_skipped: bool = False
    has_returned_cookie: bool = False

    @property
    def content_type(self) -> str | None:
        """The Content-Type header as sent, with its parameters. Of several, the last counts, as in a browser."""
        return next(reversed(self.headers.getlist("content-type")), None) or None

    @property
    def charset(self) -> str | None:
        """The charset parameter of the Content-Type header, in lower case."""
        found = _CHARSET.search(self.content_type or "")
        return found[1].lower() if found else None

    @property
    def last_modified(self) -> datetime | None:
        """The time in the Last-Modified header."""
        return http_date(self.headers.get("Last-Modified", ""))


def http_date(text: str) -> datetime | None:
    """Return the time in a header, in UTC, or None if it cannot be read."""
    try:
        moment = parsedate_to_datetime(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
