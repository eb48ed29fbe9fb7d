"""The pages that a site's next audit should check first.

Collectors never open the warehouse, so each build writes these lists to files.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Literal, get_args

from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import Connection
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
# While a site is newly hidden, audits keep to the same pages. If they rotated, each would find more hidden pages, and
# after the fix these would stay open for as long again.
_HIDDEN_PAGES = f"""
    with pages as (
        select site_id, url_key, finding_history.last_seen_at
        from finding_history
        inner join causes using (site_id, cause_id)
        where
            state <> 'resolved' and not causes.is_ignored and recheck in ('page', 'version')
            and list_contains($site_codes, causes.code) and causes.first_seen_at > now() - interval 7 days
    )
    select site_id, coalesce(min_by(url_key, (last_seen_at, url_key), {MAX_URLS_PER_SITE}), [])
    from sites
    left join pages using (site_id)
    group by all
"""
# A link on more pages than this is in a template, and confirming its removal takes a crawl.
_BROKEN_LINKS = f"""
    with targets as (
        select site_id, url_key, list(from_url) as pages
        from finding_history
        inner join links using (site_id)
        where state <> 'resolved' and not is_ignored and list_contains($link_codes, code) and url = to_url
        group by all
    ),
    pages as (select distinct site_id, unnest([url_key] || if(len(pages) <= 10, pages, [])) as url from targets)
    select site_id, coalesce(min(pages.url, {MAX_URLS_PER_SITE}), [])
    from sites
    left join pages using (site_id)
    group by all
"""

PageList = Literal["open_findings", "clicked", "hidden_pages", "broken_links"]


def save_page_lists(marts: Connection, home: Home, project: Project) -> None:
    """Write each site's lists."""
    codes = project.seed("finding_codes")
    site_codes = {"site_codes": [row["code"] for row in codes if row["ranks_first"]]}
    values = site_codes | {
        "page_codes": [row["code"] for row in codes if row["recheck"] in ("page", "lastmod", "version")],
        "days": project.variables["incident_days"],
    }
    link_codes = [row["code"] for row in codes if row["needs"] == "followed_links"]
    _save(home, "open_findings", marts.execute(_OPEN_FINDINGS, values).fetchall())
    _save(home, "clicked", marts.execute(_CLICKED).fetchall())
    _save(home, "hidden_pages", marts.execute(_HIDDEN_PAGES, site_codes).fetchall())
    _save(home, "broken_links", marts.execute(_BROKEN_LINKS, {"link_codes": link_codes}).fetchall())


def page_list(home: Home, name: PageList, site_id: str) -> list[str]:
    """Return one of a site's lists, as of the last build.

    - `open_findings`: pages with a finding that a new fetch may resolve, the longest unchecked first.
    - `clicked`: pages with clicks, the most clicked first.
    - `hidden_pages`: those that were found hidden with their whole site, if that began in the last week.
    - `broken_links`: their targets, and the pages that hold them.
    """
    try:
        return list(json.loads(home.backend.read_text(_path(home, name, site_id))))
    except (FileNotFoundError, ValueError):
        return []


def delete_page_lists(home: Home, site_id: str) -> None:
    """Delete a site's lists."""
    home.backend.delete([_path(home, name, site_id) for name in get_args(PageList)])


def _save(home: Home, name: PageList, by_site: list[tuple[str, list[str]]]) -> None:
    stored = set(home.backend.listing(home.work / name).files)

    def save(row: tuple[str, list[str]]) -> None:
        site_id, urls, path = row[0], list(filter(None, row[1])), _path(home, name, row[0])
        if urls != (page_list(home, name, site_id) if path.name in stored else []):
            home.backend.write_text(path, json.dumps(urls))

    home.backend.each(save, by_site)


def _path(home: Home, name: PageList, site_id: str) -> Path:
    return home.work / name / f"{site_id}.json"
