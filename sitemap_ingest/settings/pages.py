"""Which pages are fetched, and within what budget."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainValidator, TypeAdapter, ValidationError, field_validator

from sitemap_ingest.settings.model import Settings
from sitemap_ingest.settings.values import (
    BASE_FOLDER,
    MIB,
    AnyCase,
    Count,
    HeaderText,
    OneOrMany,
    PositiveCount,
    PositiveSeconds,
    Seconds,
    Size,
    Text,
    Workers,
    parse_address,
    read_count,
)

_MAX_BODY_BYTES = 2 * MIB  # As much of a page as Googlebot reads.
DEFAULT_PAUSE = 0.2


def _read_page_count(value: Any) -> int | Literal["all"]:
    text = "" if isinstance(value, bool) else str(read_count(value)).removesuffix(".0")
    if text == "all":
        return "all"
    if re.fullmatch(r"[0-9]{1,19}", text):
        return int(text)
    raise ValueError("must be a whole number, 0 or `all`")


def _read_pause(value: Any) -> float | Literal["auto"]:
    if str(value).strip().lower() == "auto":
        return "auto"
    try:
        return TypeAdapter(Seconds).validate_python(value)
    except ValidationError:
        raise ValueError("must be `auto`, or a time from 0 to a day, such as 0.5 or 200ms") from None


def _read_prefix(prefix: str) -> str:
    """Normalise a prefix like the addresses that it is compared with. `Site` later adds its origin to a bare path."""
    if "*" in prefix:
        raise ValueError("must be the start of an address, without wildcards")
    if prefix.startswith("/") and not prefix.startswith("//"):
        return prefix
    address = parse_address(prefix)
    address.username = address.password = ""
    return address.href


def _read_selector(selector: str) -> str:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        LexborHTMLParser("<p>").css(selector)
    except (SelectolaxError, UnicodeError):
        raise ValueError("must be a CSS selector, such as `.related` or `#comments`") from None
    return selector


PageCount = Annotated[Count | Literal["all"], PlainValidator(_read_page_count)]
Pause = Annotated[Seconds | Literal["auto"], PlainValidator(_read_pause)]
Prefix = Annotated[Text, AfterValidator(_read_prefix)]
CssSelector = Annotated[Text, AfterValidator(_read_selector)]


class PageSettings(Settings):
    """The `pages` of a site.

    When `max_requests` or `max_bytes` is None, it is derived from `max_pages`. When `max_seconds` is None, there is no
    time limit.
    """

    max_pages: PageCount = 500
    pause: Pause = DEFAULT_PAUSE
    concurrency: Workers = 4
    follow_links: bool = True
    include: Annotated[tuple[Prefix, ...], OneOrMany] = ()
    exclude: Annotated[tuple[Prefix, ...], OneOrMany] = ()
    respect_robots: bool = True
    render: bool = False
    browser: Text | None = None
    content: bool = False
    max_requests: PositiveCount | None = None
    max_bytes: Size | None = None
    max_seconds: PositiveSeconds | None = None
    max_body_bytes: Size = _MAX_BODY_BYTES
    user_agent: HeaderText | None = None
    ignore_selectors: Annotated[tuple[CssSelector, ...], OneOrMany] = ()

    @field_validator("browser")
    @classmethod
    def _anchor_path(cls, browser: str | None) -> str | None:
        """A bare name is looked up on PATH; a relative path starts at sites.yml."""
        folder = BASE_FOLDER.get(None)
        return str(folder / browser) if folder and browser and "/" in browser else browser


class OneShotPages(PageSettings):
    """The page settings of a one-shot audit. It has no earlier audit, so it takes one sample and rotates no pages."""

    mode: Literal["sample", "full"]


class PageInspection(Settings):
    """Asks a one-shot audit to fetch listed pages, as in `PageInspection(mode="full", max_pages=200)`.

    The budgets bind both modes, and `Audit.coverage` says which was hit. None lifts the budget of requests, bytes
    or seconds.

    Attributes:
        mode: `sample` takes `sample` pages, the same ones each time; `full` takes all.
        sample: Pages in the sample.
        max_pages: Pages fetched, or `all`.
        max_requests: Requests made, redirects included.
        max_bytes: Bytes read in all.
        max_seconds: Seconds spent in all.
        max_body_bytes: Bytes read of one page. The rest is cut off.
        user_agent: The User-Agent header for pages, in place of the policy's.
        pause: Seconds between page requests to one host, or `auto` to go as fast as the host can bear.
        concurrency: Pages fetched at once.
        respect_robots: Whether to leave out pages that robots.txt forbids to our own crawler.
    """

    mode: Annotated[Literal["sample", "full"], AnyCase] = Field(default="sample", kw_only=False)
    sample: Count = 50
    max_pages: PageCount = 50
    max_requests: PositiveCount | None = 250
    max_bytes: Size | None = 50 * MIB
    max_seconds: PositiveSeconds | None = 300.0
    max_body_bytes: Size = _MAX_BODY_BYTES
    user_agent: HeaderText | None = None
    pause: Pause = 0.0
    concurrency: Workers = 4
    respect_robots: bool = False


def inspection_settings(inspection: PageInspection) -> OneShotPages:
    """Return the same choices as a site's `pages`. No link is followed."""
    values = {key: value for key, value in inspection if key in OneShotPages.model_fields}
    if inspection.mode == "sample":
        sample, most = inspection.sample, inspection.max_pages
        values["max_pages"] = sample if most == "all" else min(sample, most)
    return OneShotPages(**values, follow_links=False)
