"""Where a site's alerts and submissions go."""

import re
from collections.abc import Collection, Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from sitemap_ingest.settings.model import Settings, mistake_at
from sitemap_ingest.settings.values import Address, AnyCase, HeaderText, LocalPath, OneOrMany, Text
from sitemap_ingest.settings.weighing import Severity


def _read_indexnow_key(key: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9-]{8,128}", key):
        raise ValueError("must be 8 to 128 letters, digits and hyphens")
    return key


def _read_apprise_url(url: str) -> str:
    if not re.match(r"\w+://", url):
        raise ValueError("must be an Apprise URL, which starts with its service, such as mailto:// or discord://")
    return url


class Alert(Settings):
    """A receiver of alerts, and what it is to hear. Whoever knows its address can send to it."""

    webhook: Address | None = Field(default=None, repr=False)
    notify: Annotated[HeaderText, AfterValidator(_read_apprise_url)] | None = Field(default=None, repr=False)
    format: Annotated[Literal["text", "json"], AnyCase] = "text"
    min_severity: Severity = "warning"
    segments: Annotated[tuple[Text, ...], OneOrMany] = ()

    @property
    def url(self) -> str:
        """The address of the webhook, or the URL for Apprise."""
        return self.webhook or self.notify or ""

    @model_validator(mode="after")
    def _has_one_address(self) -> Self:
        if not self.url:
            raise mistake_at(("webhook",), "is missing. Add it, or `notify`")
        if self.webhook and self.notify:
            raise mistake_at(("notify",), "cannot stand beside `webhook`. Give each its own entry in `alerts`")
        if self.notify and self.format == "json":
            raise mistake_at(("format",), "can be json only for a `webhook`. Remove it, or use `webhook`")
        return self


def check_segments(alerts: Sequence[Alert], segments: Collection[str]) -> None:
    """Raise if an alert names a segment that the site cannot have. Without `segments`, top-level folders serve."""
    for position, alert in enumerate(alerts):
        for place, name in enumerate(alert.segments):
            if name not in segments and (segments or not re.fullmatch(r"/[^/?]+/", name)):
                folder = "Add it under the site's `segments`, or name a top-level folder such as /blog/"
                advice = f"Use one of: {', '.join(segments)}" if segments else folder
                raise mistake_at(("alerts", position, "segments", place), f"names no segment of the site. {advice}")


class IndexNow(Settings):
    """Submission of changed URLs by IndexNow. The key file is named after the key, so its address is secret too."""

    key: Annotated[Text, AfterValidator(_read_indexnow_key)] = Field(repr=False)
    key_location: Address | None = Field(default=None, repr=False)
    endpoint: Address | None = Field(default=None, repr=False)


class Google(Settings):
    """Submission of sitemaps to Google Search Console, as a service account."""

    credentials: LocalPath = Field(repr=False)
    property: Text | None = None
    endpoint: Address | None = Field(default=None, repr=False)


class Bing(Settings):
    """Submission of sitemaps to Bing Webmaster Tools."""

    api_key: HeaderText = Field(repr=False)
    site_url: Address | None = None
    endpoint: Address | None = Field(default=None, repr=False)


class Submit(Settings):
    """The search engines that are told of changes. An `endpoint` of None means the engine's own."""

    indexnow: IndexNow | None = None
    google: Google | None = None
    bing: Bing | None = None
