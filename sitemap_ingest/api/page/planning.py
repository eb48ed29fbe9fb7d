"""Plan the check of one page as an audit of a list that holds only its URL, so that the usual rules judge it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sitemap_ingest.api.sources import page_address
from sitemap_ingest.collect.plan import Plan, plan_for
from sitemap_ingest.collect.sitemaps.targets import SitemapTarget, host_without_www
from sitemap_ingest.parse.addresses import host_of, identity_key, origin_of
from sitemap_ingest.settings.pages import OneShotPages
from sitemap_ingest.settings.request import RequestPolicy
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.settings.values import has_scheme

# The page, and the first URLs that it names: its canonical, then its language alternates.
_MAX_PAGES = 5
_PAGE_SETTINGS = ("pause", "respect_robots", "max_body_bytes", "user_agent", "ignore_selectors", "render", "browser")


def spellings_of(url: str) -> list[str]:
    """Return the keys of the URLs that an address may mean. Without a scheme, that is https and then http."""
    key = page_address(url, RequestPolicy())[0]
    return [key] if has_scheme(url.strip()) else [key, key.replace("https:", "http:", 1)]


def site_of(url: str, sites: Sequence[Site]) -> Site | None:
    """Return the site that a URL is on. If several share its host, that is the one whose folder holds it."""
    keys = spellings_of(url)
    hosts, name = set(map(host_without_www, keys)), host_of(keys[0])

    def closeness(site: Site) -> tuple[bool, int, bool]:
        home = identity_key(plan_for(site).searches[0].url) or ""
        path = home.removeprefix(origin_of(home)).rstrip("/") + "/"
        holds_it = f"{keys[0].removeprefix(origin_of(keys[0]))}/".startswith(path)
        return host_without_www(home) in hosts, len(path) if holds_it else -len(path), host_of(home) == name

    owners = [site for site in sites if host_without_www(site.url) in hosts or name in site.hosts]
    return max(owners, key=closeness, default=None)


def plans_for_page(url: str, settings: Plan, *, is_on_site: bool) -> list[Plan]:
    """Return a plan for each URL that an address may mean. `settings` is the plan of its site, or of the defaults."""
    keys, policy = spellings_of(url), page_address(url, settings.policy)[1]
    own = [key for key in keys if is_on_site and settings.site_url.startswith(key.partition(":")[0] + ":")]
    return [_plan(key, replace(settings, policy=policy), is_on_site) for key in own or keys]


def _plan(key: str, settings: Plan, is_on_site: bool) -> Plan:
    assert settings.pages, "a site always has page settings"
    pages = OneShotPages(
        **{name: getattr(settings.pages, name) for name in _PAGE_SETTINGS},
        mode="full",
        max_pages=_MAX_PAGES,
        follow_links=False,
        exclude=tuple(prefix for prefix in settings.pages.exclude if not key.startswith(prefix)),
    )
    return replace(
        settings,
        site_url=settings.searches[0].url if is_on_site else origin_of(key),
        seeds=(SitemapTarget("page", data=key.encode()),),
        limits=settings.limits.model_copy(update={"max_bytes": max(settings.limits.max_bytes, len(key))}),
        searches=(),
        pages=pages,
        key_pages=tuple(page for page in settings.key_pages if identity_key(page) == key),
        own_hosts=None,
        # A site's secrets go to the addresses in its settings, and not to their http or www twins.
        credential_hosts=settings.credential_hosts if is_on_site else (key,),
    )
