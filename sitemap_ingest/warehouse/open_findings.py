"""The pages that a site's next audit should check first.

Collectors never open the warehouse, so each build writes these lists to files.
"""

from __future__ import annotations

import json

from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.storage.files import write_text
from sitemap_ingest.storage.home import Home

MAX_URLS_PER_SITE = 50_000
_OPEN_FINDINGS = f"""
    with open as (from finding_history where state <> 'resolved' and not is_ignored),
    versions as (from page_versions where valid_to is null),
    wanted as (
        select site_id, coalesce(url_key, url) as url, last_seen_at
        from open
        where url is not null and (list_contains($page_codes, code) or starts_with(code, 'TRAFFIC_PAGE_'))
        union all
        -- A finding about all pages is about each that is known, unless it has been deleted.
        select site_id, url_key, valid_from from versions
        where
            site_id in (select site_id from open where list_contains($site_codes, code))
            and (fault is distinct from 'gone' or is_listed)
        union all
        -- A URL that has left the sitemaps may be lost, until it has given a definite answer.
        select site_id, url_key, changed_at from url_changes
        semi join (from versions where is_listed or fault = 'error') using (site_id, url_key)
        where changed_at > now() - to_hours(24 * $days) and change <> 'lastmod_changed'
        qualify change = 'removed' and changed_at = max(changed_at) over (partition by site_id, url_key)
    ),
    pages as (select site_id, url, min(last_seen_at) as last_seen_at from wanted group by all)
    select sites.site_id, coalesce(min_by(pages.url, (last_seen_at, pages.url), {MAX_URLS_PER_SITE}), [])
    from sites
    left join pages on sites.site_id = pages.site_id
    group by all
"""
_CLICKED = f"""
    select site_id, coalesce(min_by(url, (-clicks, url), {MAX_URLS_PER_SITE}) filter (clicks > 0), [])
    from url_funnel
    full join (select site_id from sites) using (site_id)
    group by site_id
"""


def save_open_findings(marts: Connection, home: Home, project: Project) -> None:
    """Write two lists for each site: pages with an open finding that a new fetch may resolve, and pages with clicks."""
    codes = project.seed("finding_codes")
    values = {
        "page_codes": [row["code"] for row in codes if row["recheck"] in ("page", "lastmod", "version")],
        "site_codes": [row["code"] for row in codes if row["ranks_first"]],
        "days": project.variables["incident_days"],
    }
    _save(home, "open_findings", marts.execute(_OPEN_FINDINGS, values).fetchall())
    _save(home, "clicked", marts.execute(_CLICKED).fetchall())


def urls_with_open_findings(home: Home, site_id: str) -> list[str]:
    """Return a site's pages with open findings as of the last build, the longest unchecked first."""
    return _read(home, "open_findings", site_id)


def urls_with_clicks(home: Home, site_id: str) -> list[str]:
    """Return a site's pages with clicks as of the last build, the most clicked first."""
    return _read(home, "clicked", site_id)


def _save(home: Home, folder: str, by_site: list[tuple[str, list[str]]]) -> None:
    for site_id, found in by_site:
        if (urls := list(filter(None, found))) != _read(home, folder, site_id):
            write_text(home.work / folder / f"{site_id}.json", json.dumps(urls))


def _read(home: Home, folder: str, site_id: str) -> list[str]:
    try:
        return list(json.loads((home.work / folder / f"{site_id}.json").read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError):
        return []
