"""The content of sites.yml: the sites, and what holds for all of them."""

import contextlib
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import unquote

import ada_url
from pydantic import AfterValidator, Field, PrivateAttr, ValidationInfo, field_validator, model_validator

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.settings.contexts import Mode, RobotsPreset, Ruleset, RulesetContext
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.logs import LogSettings
from sitemap_ingest.settings.model import Mistake, MistakesError, Settings, mistake_at
from sitemap_ingest.settings.outbound import Alert, Submit, check_segments
from sitemap_ingest.settings.pages import PageSettings
from sitemap_ingest.settings.repair import RepairSettings
from sitemap_ingest.settings.request import BasicAuth, RequestPolicy, Retry
from sitemap_ingest.settings.schedule import Cron, Timezone
from sitemap_ingest.settings.search_console import SearchConsoleSettings
from sitemap_ingest.settings.values import (
    Address,
    AnyCase,
    AsText,
    Duration,
    HeaderText,
    Hosts,
    LocalPath,
    OneOrMany,
    PathOrBucket,
    PostgresUrl,
    Text,
    has_scheme,
    parse_address,
)
from sitemap_ingest.settings.weighing import Code, Ignore, Severity

MAX_NAME_BYTES = 100

_NAME = re.compile(r"\w+(?:[.-]+\w+)*")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def _read_name(name: str) -> str:
    """Check that a name can serve as a folder and as a Dagster partition key. Dagster reads `...` as a range."""
    name = unicodedata.normalize("NFC", name)
    if not _NAME.fullmatch(name) or ".." in name:
        raise ValueError("must be letters, digits and underscores, with dots or hyphens between them")
    if len(name.encode()) > MAX_NAME_BYTES:
        raise ValueError(f"must be at most {MAX_NAME_BYTES} bytes long")
    if _WINDOWS_DEVICE.fullmatch(name):
        raise ValueError("cannot name a folder on Windows. Choose another name")
    return name


def _read_segment_path(path: str) -> str:
    if "*" in path:
        raise ValueError("must be the start of a path, without wildcards")
    address = parse_address(path if has_scheme(path) else f"https://example.com/{path.lstrip('/')}")
    return address.pathname + address.search


def _without_login(address: ada_url.URL) -> str:
    return address.origin + address.pathname + address.search


class DiscoverySettings(Settings):
    """Where sitemaps are searched for, beside the configured ones."""

    robots: bool = True
    guesses: bool = True


class Site(Settings):
    """One site. Its addresses and address prefixes are absolute, and hold no credentials."""

    name: Annotated[Text, AfterValidator(_read_name), AsText(r"[^\s/:]+")]
    url: Text
    sitemaps: Annotated[tuple[Text, ...], OneOrMany] = ()
    hosts: Hosts = ()
    key_pages: Annotated[tuple[Text, ...], OneOrMany] = ()
    discovery: DiscoverySettings = Field(default_factory=DiscoverySettings)
    schedule: Cron = "0 3 * * *"
    timezone: Timezone = "UTC"
    watch: Duration | None = None
    refetch_after: Duration = timedelta(0)
    ignore: Annotated[tuple[Annotated[Ignore, AsText()], ...], OneOrMany] = ()
    severity: dict[Code, Severity] = Field(default_factory=dict)
    allow_hosts: Hosts = ()
    mode: Annotated[Mode, AnyCase] = "strict"
    ruleset: Annotated[Ruleset, AnyCase] = "sitemaps.org"
    context: RulesetContext = Field(default_factory=RulesetContext)
    robots: Annotated[RobotsPreset, AnyCase] = "google"
    limits: Limits = Field(default_factory=Limits)
    request: RequestPolicy = Field(default_factory=RequestPolicy)
    pages: PageSettings = Field(default_factory=PageSettings)
    segments: dict[Text, Annotated[Text, AfterValidator(_read_segment_path)]] = Field(default_factory=dict)
    alerts: Annotated[tuple[Annotated[Alert, AsText()], ...], OneOrMany] = Field(default=(), repr=False)
    repair: RepairSettings | None = None
    report_url: Address | None = None
    submit: Submit = Field(default_factory=Submit)
    logs: LogSettings = Field(default_factory=LogSettings)
    search_console: SearchConsoleSettings = Field(default_factory=SearchConsoleSettings)
    contact: HeaderText | None = None

    _url_has_scheme: bool = PrivateAttr(default=True)
    _login: BasicAuth | None = PrivateAttr(default=None)

    @property
    def url_has_scheme(self) -> bool:
        """False if `url` was given as a bare host. Then https is tried first, and http if that cannot connect."""
        return self._url_has_scheme

    @property
    def policy(self) -> RequestPolicy:
        """The effective policy: `request` with the site's contact, hosts and credentials, and retry on."""
        policy = self.request.model_copy(
            update={
                "contact": self.request.contact or self.contact,
                "auth": self._login or self.request.auth,
                "retry": self.request.retry or Retry(),
                "allow_hosts": tuple(dict.fromkeys((*self.allow_hosts, *self.request.allow_hosts))),
            }
        )
        inherited = {key: text for key, text in self._placeholders.items() if key in RequestPolicy.model_fields}
        policy._placeholders = inherited | policy._placeholders
        return policy

    @field_validator("url")
    @classmethod
    def _is_address(cls, url: str) -> str:
        parse_address(url)
        return url

    @field_validator("sitemaps", "key_pages")
    @classmethod
    def _complete_addresses(cls, addresses: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        if "url" not in info.data:
            return addresses
        site = parse_address(info.data["url"])
        completed = []
        for position, address in enumerate(addresses):
            try:
                completed.append(_complete_address(address, site))
            except ValueError as error:
                raise mistake_at((position,), str(error)) from None
        return tuple(completed)

    @field_validator("pages")
    @classmethod
    def _complete_page_prefixes(cls, pages: PageSettings, info: ValidationInfo) -> PageSettings:
        include, exclude = (
            tuple(_complete_prefix(prefix, info) for prefix in prefixes) for prefixes in (pages.include, pages.exclude)
        )
        return pages.model_copy(update={"include": include, "exclude": exclude})

    @model_validator(mode="after")
    def _key_pages_can_be_fetched(self) -> Self:
        for position, page in enumerate(self.key_pages):
            if page.startswith(self.pages.exclude) or not page.startswith(self.pages.include or ""):
                raise mistake_at(("key_pages", position), "is left out by `include` or `exclude`. Change one of them")
            names = (parse_address(each).hostname for each in (self.url, *self.sitemaps, *self.hosts))
            if parse_address(page).hostname.removeprefix("www.") not in {name.removeprefix("www.") for name in names}:
                raise mistake_at(("key_pages", position), "is on another host. Add that to `hosts` if it is yours")
        return self

    @model_validator(mode="after")
    def _alerts_name_segments(self) -> Self:
        check_segments(self.alerts, self.segments)
        return self

    @field_validator("ignore", mode="before")
    @classmethod
    def _code_is_entry(cls, ignore: Any) -> Any:
        return _as_entries("code", ignore)

    @field_validator("alerts", mode="before")
    @classmethod
    def _address_is_alert(cls, alerts: Any) -> Any:
        return _as_entries("webhook", alerts)

    @model_validator(mode="after")
    def _move_login_out_of_addresses(self) -> Self:
        site, *sitemaps = addresses = [parse_address(address) for address in (self.url, *self.sitemaps)]
        logins = {(unquote(one.username), unquote(one.password)) for one in addresses if one.username or one.password}
        if len(logins) > 1:
            raise mistake_at(("sitemaps",), "holds a second user name or password. Keep one, or split the site in two")
        if logins:
            self._login = BasicAuth(*logins.pop())
        # Pydantic runs this again on a site that is put into a Config, when `url` has long had a scheme.
        self._url_has_scheme &= has_scheme(self.url)
        url = _without_login(site)
        vars(self).update(
            url=site.origin if url == f"{site.origin}/" and not self.url.endswith("/") else url,
            sitemaps=tuple(dict.fromkeys(map(_without_login, sitemaps))),
            key_pages=tuple(dict.fromkeys(_without_login(parse_address(page)) for page in self.key_pages)),
        )
        return self


def _as_entries(key: str, entries: Any) -> Any:
    """Read a bare text in a list as an entry that has only its main key."""
    if isinstance(entries, str):
        entries = [entries]
    if not isinstance(entries, list | tuple):
        return entries
    return [{key: entry} if isinstance(entry, str) else entry for entry in entries]


def _complete_address(text: str, site: ada_url.URL) -> str:
    """Tell a path (`/sitemap.xml`, `maps/news.xml`) from an address that lacks only its scheme."""
    first, slash, _ = text.partition("/")
    if has_scheme(text) or ":" in first or (slash and re.search(r"\w\.|^https?$", first)):
        return parse_address(text, default_scheme=site.protocol.rstrip(":")).href
    with contextlib.suppress(ValueError):
        text = ada_url.join_url(_without_login(site), text)
    return parse_address(text).href


def _complete_prefix(prefix: str, info: ValidationInfo) -> str:
    if "url" not in info.data or not prefix.startswith("/"):
        return prefix
    return ada_url.join_url(parse_address(info.data["url"]).origin, prefix)


def clashes(sites: Sequence[Site]) -> Iterator[Mistake]:
    """Blame every site that shares its name or its folder with another, since nothing tells whose data is there."""
    # Names are folders, and many file systems ignore letter case.
    names = [site.name.lower() for site in sites]
    folders = [site.repair and os.path.realpath(site.repair.output) for site in sites]
    for position, (name, folder) in enumerate(zip(names, folders, strict=True)):
        if names.count(name) > 1:
            yield Mistake((position, "name"), "must differ from every other site's by more than letter case")
        elif folder and folders.count(folder) > 1:
            other = next(site.name for at, site in enumerate(sites) if folders[at] == folder and at != position)
            yield Mistake((position, "repair", "output"), f"is also the folder of {other}. Give each its own")


def name_by_position(position: int) -> str:
    """Return what a site is called while its own name cannot be read."""
    return f"unnamed-{position + 1}"


@dataclass(frozen=True)
class BrokenSite:
    """A site whose settings have a mistake. It is still listed, and nothing is fetched or submitted for it.

    Attributes:
        readable: Its settings less the wrong ones, for its schedule and its webhooks.
        position: Its place in the file's list of sites.
        file: The settings file.
        mistakes: Each one's line and cause, as in "line 4: `url` is missing. Add it."
    """

    readable: Site
    position: int
    file: Path
    mistakes: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.readable.name

    @property
    def has_name(self) -> bool:
        return self.name != name_by_position(self.position)

    @property
    def reason(self) -> str:
        """The mistakes, one on each line."""
        return "\n".join(f"{self.file}, {mistake}" for mistake in self.mistakes)


class Config(Settings):
    """All of sites.yml, with `defaults` merged into each site. `sites` holds only those without a mistake."""

    retention: Duration | None = None
    rules_dir: LocalPath | None = None
    export_parquet: PathOrBucket | None = None
    export_postgres: PostgresUrl | None = Field(default=None, repr=False)
    sites: Annotated[tuple[Site, ...], OneOrMany]

    _broken: tuple[BrokenSite, ...] = PrivateAttr(default=())

    @property
    def broken(self) -> tuple[BrokenSite, ...]:
        """The sites that have a mistake."""
        return self._broken

    @property
    def listed(self) -> list[Site]:
        """A site for each name, in the file's order. It has what is readable of broken sites, so is not for audits."""
        sites = list(self.sites)
        for site in self._broken:
            sites.insert(site.position, site.readable)
        return list({site.name: site for site in sites}.values())

    def with_sites(self, sites: Sequence[Site | BrokenSite]) -> Self:
        """Return a copy with these sites."""
        config = self.model_copy(update={"sites": tuple(site for site in sites if isinstance(site, Site))})
        config._broken = tuple(site for site in sites if isinstance(site, BrokenSite))
        return config

    def find(self, name: str) -> Site | BrokenSite:
        """Return the site of this name, sound or broken."""
        sites: list[Site | BrokenSite] = [*self.sites, *self._broken]
        for site in sites:
            if site.name.lower() == name.strip().lower():
                return site
        names = [site.name for site in self.listed]
        listed = ", ".join(names[:20]) + (", …" if names[20:] else "")
        nameless = [site.reason for site in self._broken if not site.has_name]
        raise SettingsError("\n".join([f"No site is named {name!r}. Use one of: {listed}.", *nameless]))

    def site(self, name: str) -> Site:
        """Return the site of this name, or raise its mistakes."""
        site = self.find(name)
        if isinstance(site, BrokenSite):
            raise SettingsError(site.reason)
        return site

    def complaints(self) -> list[str]:
        """Return a message on the broken sites. Those with the same mistakes, as from `defaults`, share one."""
        names: dict[str, list[str]] = {}
        for site in self._broken:
            names.setdefault(site.reason, []).append(site.name)
        return [f"{', '.join(sharing)} cannot be audited. {reason}" for reason, sharing in names.items()]

    @field_validator("retention")
    @classmethod
    def _keeps_something(cls, retention: timedelta | None) -> timedelta | None:
        if retention == timedelta(0):
            raise ValueError("would keep nothing. Remove it to keep everything, or give an age such as 400d")
        return retention

    @field_validator("sites")
    @classmethod
    def _sites_differ(cls, sites: tuple[Site, ...]) -> tuple[Site, ...]:
        if mistakes := list(clashes(sites)):
            raise MistakesError("Sites clash.", *mistakes)
        return sites
