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
    with pages as (
        select site_id, coalesce(url_key, url) as url, min(last_seen_at) as last_seen_at
        from finding_history
        where
            state <> 'resolved' and not is_ignored and url is not null
            and (list_contains(?, code) or starts_with(code, 'TRAFFIC_PAGE_'))
        group by all
    )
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
    codes = [row["code"] for row in project.seed("finding_codes") if row["recheck"] in ("page", "lastmod")]
    _save(home, "open_findings", marts.execute(_OPEN_FINDINGS, [codes]).fetchall())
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
