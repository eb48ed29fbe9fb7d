"""Turn a caller's sources (addresses, sites, files, folders or bytes) into a plan."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

import ada_url

from sitemap_ingest.api.arguments import check_function, checked
from sitemap_ingest.api.named_sources import FILE_ENDING, Sources, distinct_sources
from sitemap_ingest.collect.plan import Plan, Search
from sitemap_ingest.collect.sitemaps.targets import Mirror, SitemapTarget, head_of
from sitemap_ingest.errors import CallbackError, SettingsError
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.model import Mistake
from sitemap_ingest.settings.pages import PageInspection, inspection_settings
from sitemap_ingest.settings.request import BasicAuth, RequestPolicy
from sitemap_ingest.settings.values import has_scheme, parse_address

ChildFilter = Callable[[str], bool]

_SITE_ID = "audit"
_PAGE_BUDGETS = ("max_requests", "max_bytes", "max_seconds")
_SITEMAP_FOLDER = re.compile(r"/[^/]*(sitemap[^/]*|\bfeeds?|\brss\d?|\batom)/$", re.IGNORECASE)


def plan_sources(
    source: Sources,
    *,
    policy: RequestPolicy | None = None,
    limits: Limits | None = None,
    base_url: str | None = None,
    offline: bool = False,
    child_filter: ChildFilter | None = None,
    discover: bool | None = None,
) -> Plan:
    """Return the plan that reads these sources, each of them once."""
    policy = checked("policy", policy, RequestPolicy) or RequestPolicy()
    limits = checked("limits", limits, Limits) or Limits()
    checked("base_url", base_url, str)
    checked("offline", offline, bool)
    checked("discover", discover, bool)
    check_function("child_filter", child_filter)
    named = distinct_sources(source, limits)
    base = _address(base_url, "The base URL") if base_url is not None else None
    addresses = {each: _address(each, "A source") for each in named if isinstance(each, str) and _is_web(each)}
    policy = _with_login(policy, [*addresses.values(), *filter(None, [base])])
    if offline and addresses:
        first = next(iter(addresses.values())).href
        raise SettingsError(f"{first} has to be fetched, which offline forbids. Name a file or a folder, or go online.")
    local = _Local(named, identity_key(base.href) if base else None, limits)
    seeds: list[SitemapTarget] = []
    searches: dict[str, Search] = {}
    for each in named:
        if not isinstance(each, str):
            seeds += local.targets(each)
        elif each not in addresses:
            seeds.append(
                SitemapTarget(re.sub(r"://[^/]*@", "://", each))
            )  # The address guard says what is wrong with it.
        else:
            url, may_use_http = addresses[each].href, not has_scheme(each)
            if discover or (discover is None and _is_site(addresses[each])):
                # A home page keeps its slash or the lack of one, as in sites.yml, so that both give the same findings.
                is_bare = addresses[each].pathname == "/" and not each.endswith("/")
                searches[url] = Search(url.removesuffix("/") if is_bare else url, may_use_http)
            else:
                seeds.append(SitemapTarget(url, may_use_http=may_use_http))
    hosts = [address.href for address in (*addresses.values(), base) if address]
    return Plan(
        site_id=_SITE_ID,
        site_url=next(iter(searches.values())).url if searches else seeds[0].address,
        seeds=tuple(seeds),
        searches=tuple(searches.values()),
        policy=policy,
        limits=limits,
        credential_hosts=tuple(hosts),
        is_offline=offline,
        base_url=local.folder_key,
        is_folder=bool(local.folders),
        built_site=local.built_site(),
        child_filter=child_filter and _guarded(child_filter),
    )


def with_pages(plan: Plan, inspection: PageInspection | None) -> Plan:
    """Return the plan that also inspects pages. Offline, they are read from a built site's folder."""
    if inspection is None:
        return plan
    if not plan.is_offline:
        return replace(plan, pages=inspection_settings(inspection))
    if not (plan.built_site and plan.base_url):
        raise SettingsError(
            "Pages cannot be inspected offline, except those of a built site. Name one folder that has an index.html "
            "and give its base URL, or go online."
        )
    # Reading a folder puts no load on a server, so all pages are read unless the caller set a budget.
    budgets = {name: None for name in _PAGE_BUDGETS if name not in inspection.model_fields_set}
    whole = {"mode": "full", "max_pages": "all", "pause": 0.0, "respect_robots": False, **budgets}
    pages = inspection_settings(inspection.model_copy(update=whole))
    return replace(plan, pages=pages.model_copy(update={"include": (plan.base_url,)}))


def folder_url_of(base_url: str) -> str:
    """Return the folder that a base URL names, with a last slash and without a login."""
    address = _address(base_url, "The base URL")
    return _folder_of(address.origin + address.pathname)


def page_address(url: str, policy: RequestPolicy) -> tuple[str, RequestPolicy]:
    """Return the key of a page's address, and the policy with the login that the address held."""
    address = _address(url, "The page")
    policy = _with_login(policy, [address])
    return identity_key(address.href) or address.href, policy


class _Local:
    """Places files, folders and bytes at the base URL."""

    def __init__(self, named: list[str | Path | bytes | BinaryIO], base_key: str | None, limits: Limits) -> None:
        local = [each for each in named if not isinstance(each, str)]
        files = [each for each in local if isinstance(each, Path) and not os.path.isdir(each)]  # noqa: PTH112 (Path's can raise)
        self._files = set(files)
        self.folders = [each for each in local if isinstance(each, Path) and each not in self._files]
        self._base_key = base_key
        self._limits = limits
        self._unnamed = 0
        self.folder_key = base_key and _folder_of(base_key)
        self._siblings = None
        if len(files) > 1:
            # An index among several files finds its children among the others, so that none is read twice.
            only = frozenset(map(os.path.abspath, files))
            self._siblings = Mirror(_common_folder(files), self.folder_key, is_whole=False, only=only)

    def built_site(self) -> Mirror | None:
        """Return the one folder that has an index.html, if it is known where it will be served."""
        homes = [folder for folder in self.folders if os.path.isfile(folder / "index.html")]  # noqa: PTH113 (Path's can raise)
        return Mirror(homes[0], self.folder_key, is_whole=True) if len(homes) == 1 and self.folder_key else None

    def targets(self, source: Path | bytes | BinaryIO) -> list[SitemapTarget]:
        if not isinstance(source, Path):
            return [self._of_bytes(source)]
        if source not in self._files:
            from sitemap_ingest.api.folders import targets_in

            return targets_in(Mirror(source, self.folder_key, is_whole=self.folder_key is not None))
        if self._siblings:
            return [self._siblings.target(source)]
        target = replace(Mirror(source.parent, self.folder_key, is_whole=False).target(source), mirror=None)
        is_exact = self._base_key and not self._base_key.endswith("/")
        return [replace(target, served_at=self._base_key) if is_exact else target]

    def _of_bytes(self, source: bytes | BinaryIO) -> SitemapTarget:
        self._unnamed += 1
        name = "stdin" if getattr(source, "name", None) == "<stdin>" else f"bytes-{self._unnamed}"
        try:
            data = source if isinstance(source, bytes) else head_of(source, self._limits.max_bytes + 1)
        except (TypeError, ValueError) as error:
            raise SettingsError("A file object must be open, and give bytes. Open it with mode 'rb'.") from error
        # Two documents cannot be served at one address.
        served_at = self._base_key and self._base_key + ("" if self._unnamed == 1 else f"?{self._unnamed}")
        return SitemapTarget(name, data=data, served_at=served_at)


def _is_web(text: str) -> bool:
    return not has_scheme(text) or text.lower().startswith(("http:", "https:"))


def _is_site(address: ada_url.URL) -> bool:
    """A home page, or a folder that is not named like a sitemap or a feed."""
    return not address.search and address.pathname.endswith("/") and not _SITEMAP_FOLDER.search(address.pathname)


def _address(text: str, subject: str) -> ada_url.URL:
    try:
        address = parse_address(text)
    except ValueError as error:
        raise SettingsError(Mistake((), str(error)).describe(subject, text)) from None
    address.hash = ""
    return address


def _with_login(policy: RequestPolicy, addresses: list[ada_url.URL]) -> RequestPolicy:
    """Move a `user:password@` from the addresses into the policy, because addresses are stored in tables."""
    logins = {(unquote(one.username), unquote(one.password)) for one in addresses if one.username or one.password}
    if not logins:
        return policy
    if len(logins) > 1 or len({one.origin for one in addresses}) > 1:
        raise SettingsError("A login in an address would go to every source. Audit the site that needs it on its own.")
    for address in addresses:
        address.username = address.password = ""
    return policy.model_copy(update={"auth": BasicAuth(*logins.pop())})


def _folder_of(key: str) -> str:
    address = key.partition("?")[0]
    names_a_file = FILE_ENDING.search(address)
    return (address.rpartition("/")[0] if names_a_file else address.rstrip("/")) + "/"


def _common_folder(files: list[Path]) -> Path:
    common = os.path.commonpath([file.absolute().parent for file in files])
    return Path(common if files[0].is_absolute() else os.path.relpath(common))


def _guarded(child_filter: ChildFilter) -> ChildFilter:
    def is_wanted(url: str) -> bool:
        try:
            return child_filter(url)
        except Exception as error:
            raise CallbackError(f"`child_filter` raised on {url}: {error!r}") from error

    return is_wanted
