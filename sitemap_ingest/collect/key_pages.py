"""The pages that an audit fetches before all others."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sitemap_ingest.collect.plan import Plan
from sitemap_ingest.parse.addresses import identity_key, origin_of


class Demands(NamedTuple):
    """The pages that must not be left to the sample, as identity keys."""

    homes: Sequence[str] = ()
    key_pages: Sequence[str] = ()  # those of the settings
    suspects: Sequence[str] = ()  # listed pages that a watch saw change, or that were just hidden with the whole site
    is_recheck: bool = False  # of the other pages, only those with open findings are wanted
    working_homes: Sequence[str] = ()  # the home pages that answered discovery with a page


def demands_of(plan: Plan, home_keys: Sequence[str]) -> Demands:
    """Return what a plan demands. `home_keys` has the home pages that discovery read, and where they redirect."""
    homes = _keys(home_keys or [_root(plan)])
    return Demands(homes, _keys(plan.key_pages), _keys(plan.first_pages), plan.is_recheck)


def key_pages_on(plan: Plan, pages: Sequence[str]) -> tuple[str, ...]:
    """Complete the paths among these pages with the origin that a plan audits, which may be a preview of the site."""
    origin = _root(plan) and origin_of(_root(plan))
    return tuple(origin + page if page.startswith("/") else page for page in pages)


def _root(plan: Plan) -> str:
    site_key = identity_key(plan.site_url)
    return plan.base_url or (f"{origin_of(site_key)}/" if site_key else "")


def _keys(urls: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(identity_key, urls))))
