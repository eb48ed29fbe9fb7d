"""Hand the pages with open findings from the writer to the collectors, which may not open a database."""

from __future__ import annotations

import json

from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.storage.files import write_text
from sitemap_ingest.storage.home import Home

MAX_URLS_PER_SITE = 50_000
_FOLDER = "open_findings"
_QUERY = f"""
    with pages as (
        select site_id, url, min(last_seen_at) as last_seen_at
        from finding_history
        where state <> 'resolved' and not is_ignored and url is not null and list_contains(?, code)
        group by all
    )
    select sites.site_id, coalesce(min_by(pages.url, (last_seen_at, pages.url), {MAX_URLS_PER_SITE}), [])
    from sites
    left join pages on sites.site_id = pages.site_id
    group by all
"""


def save_open_findings(marts: Connection, home: Home, project: Project) -> None:
    """Write, for each site, the pages whose findings only another fetch can resolve."""
    codes = [row["code"] for row in project.seed("finding_codes") if row["recheck"] in ("page", "lastmod")]
    for site_id, found in marts.execute(_QUERY, [codes]).fetchall():
        if (urls := list(filter(None, found))) != urls_with_open_findings(home, site_id):
            write_text(home.work / _FOLDER / f"{site_id}.json", json.dumps(urls))


def urls_with_open_findings(home: Home, site_id: str) -> list[str]:
    """Return what the last build wrote for a site."""
    try:
        return list(json.loads((home.work / _FOLDER / f"{site_id}.json").read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError):
        return []
