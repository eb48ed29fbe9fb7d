"""What one audit is to collect."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from sitemap_ingest.collect.setting_hashes import hash_settings
from sitemap_ingest.collect.sitemaps.targets import Mirror, SitemapTarget
from sitemap_ingest.parse.addresses import origin_of
from sitemap_ingest.settings.contexts import Engine, Mode, RobotsContext, Ruleset, RulesetContext
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.pages import PageSettings
from sitemap_ingest.settings.request import RequestPolicy
from sitemap_ingest.settings.weighing import Ignore

if TYPE_CHECKING:
    from sitemap_ingest.settings.sites import Site

_SITEMAP_FILE = re.compile(r"https?://[^/]+/[^?]*\.(?:xml|txt|gz|rss|atom)(?:\?|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Search:
    """A site whose sitemaps are to be discovered."""

    url: str
    may_use_http: bool = False  # it was given without a scheme
    use_robots: bool = True
    use_guesses: bool = True
    use_home_page: bool = True
    follows_move: bool = True  # to the other site that its home page redirects to


@dataclass(frozen=True)
class Plan:
    """The sources of one audit, and the settings under which it is collected and judged."""

    site_id: str
    site_url: str
    seeds: tuple[SitemapTarget, ...] = ()
    searches: tuple[Search, ...] = ()
    policy: RequestPolicy = field(default_factory=RequestPolicy)
    limits: Limits = field(default_factory=Limits)
    credential_hosts: tuple[str, ...] = ()
    is_offline: bool = False
    child_filter: Callable[[str], bool] | None = None
    refetch_after: timedelta = timedelta(0)
    robots: RobotsContext | None = None  # None: listed URLs are not matched
    engine: Engine | None = None  # for whom noindex is judged, if `robots` names no crawler
    pages: PageSettings | None = None  # None: no page is checked
    own_hosts: tuple[str, ...] | None = None  # None: the pages of any host may be checked
    mode: Mode = "strict"
    ruleset: Ruleset = "sitemaps.org"
    context: RulesetContext = field(default_factory=RulesetContext)
    segments: tuple[tuple[str, str], ...] = ()  # name, prefix
    ignore: tuple[Ignore, ...] = ()
    severity: tuple[tuple[str, str], ...] = ()  # code, severity
    hosts: tuple[str, ...] = ()  # further hosts that the settings call the site's own
    key_pages: tuple[str, ...] = ()
    live_url: str | None = None  # the site of which this audit may be a preview
    first_pages: tuple[str, ...] = ()  # further pages to fetch first, if they are listed
    is_recheck: bool = False  # fetch the pages with open findings, and follow no links
    base_url: str | None = None  # where local sources will be served, ending in a slash
    is_folder: bool = False  # a source is a folder, so the audit sees all of a site's sitemaps
    built_site: Mirror | None = None  # a folder with an index.html and a base URL; offline, it answers the requests
    setting_hashes: dict[str, Any] = field(default_factory=dict)  # columns of the audit
    origin_map: tuple[tuple[str, str], ...] = ()  # an origin, and the origin that is requested instead


def plan_for(site: Site) -> Plan:
    """Return the plan for a site of sites.yml. A `url` that names a sitemap file stands for it and for its site."""
    configured = (site.url, *site.sitemaps, *site.hosts)
    home, seeds = site.url, tuple(SitemapTarget(url) for url in site.sitemaps)
    names_sitemap = bool(_SITEMAP_FILE.match(site.url))
    if names_sitemap:
        home, seeds = origin_of(site.url), (SitemapTarget(site.url, may_use_http=not site.url_has_scheme), *seeds)
    ways = site.discovery
    return Plan(
        site_id=site.name,
        site_url=site.url,
        seeds=seeds,
        searches=(Search(home, not site.url_has_scheme, ways.robots, ways.guesses, follows_move=not names_sitemap),),
        policy=site.policy,
        limits=site.limits,
        credential_hosts=configured,
        refetch_after=site.refetch_after,
        robots=RobotsContext.preset(site.robots),
        pages=site.pages,
        own_hosts=configured,
        mode=site.mode,
        ruleset=site.ruleset,
        context=site.context,
        segments=tuple(site.segments.items()),
        ignore=site.ignore,
        severity=tuple(site.severity.items()),
        key_pages=site.key_pages,
        hosts=site.hosts,
        setting_hashes=hash_settings(site),
    )
