"""Write the reports of the published warehouse."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from sitemap_ingest.warehouse.files import storage_errors, write_text
from sitemap_ingest.warehouse.home import Home
from sitemap_ingest.warehouse.published import open_published

INDEX = "index.html"


def file_name(site_id: str) -> str:
    """Return the name of a site's report. No two sites share one, and none is the index or lies in another folder."""
    name = re.sub(r"^\.|[^\w.-]", lambda found: f"~{ord(found[0]):x}~", site_id) + ".html"
    return f"~{name}" if name.lower() == INDEX else name


def write_reports(home: Home, site_ids: Sequence[str] | None = None) -> list[Path]:
    """Write the reports of these sites, or of all, and the index page."""
    with open_published(home) as warehouse, storage_errors(home.reports):
        query = "select site_id, list(rule_name || ': ' || message order by rule_id) from trigger_summary group by 1"
        rules = dict(warehouse.execute(query).fetchall())
        pages = {file_name(site): rules[site] for site in site_ids or rules if site in rules} | {INDEX: sorted(rules)}
        for name, lines in pages.items():
            write_text(home.reports / name, "<!doctype html>" + "".join(f"<p>{escape(line)}" for line in lines))
    return [home.reports / name for name in pages]
