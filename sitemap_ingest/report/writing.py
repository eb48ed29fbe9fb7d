"""Write the reports of the published warehouse."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path

from sitemap_ingest.report.rendering import render_index, render_site, templates_hash
from sitemap_ingest.report.tables import Warehouse
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published
from sitemap_ingest.warehouse.site_names import published_site_id
from sitemap_ingest.warehouse.stamp import Stamp, read_stamp

INDEX = "index.html"
_BYTES_BEFORE_THE_STAMP = 1024


def file_name(site_id: str) -> str:
    """Return the file name of a site's report. It is unique, has no path separator, and is never that of the index."""
    name = re.sub(r"^\.|[^\w.-]", lambda found: f"~{ord(found[0]):x}~", site_id) + ".html"
    return f"~{name}" if name.lower() == INDEX else name


def write_reports(home: Home, site_ids: Sequence[str] | None = None) -> list[Path]:
    """Write the reports of these sites, or all that are out of date, and the index page. Return what was written."""
    written, backend = [], home.backend
    with open_published(home) as connection, storage_errors(home.reports):
        warehouse, built = Warehouse(connection), read_stamp(connection)
        sites = [site | {"file": file_name(site["site_id"])} for site in warehouse.sites]
        paths = {site["site_id"]: home.reports / site["file"] for site in sorted(sites, key=itemgetter("site_id"))}
        stamps = {site_id: _stamp(built, site_id) for site_id in paths}
        if site_ids is None:
            backend.listing(home.reports)  # One request then gives the size of every file.
            starts = backend.each(lambda path: backend.peek(path, _BYTES_BEFORE_THE_STAMP), paths.values())
            site_ids = [each for each, start in zip(paths, starts, strict=True) if stamps[each].encode() not in start]
        for tables in warehouse.tables([site_id for site_id in paths if site_id in site_ids]):
            backend.write_text(paths[tables.site_id], render_site(tables, stamp=stamps[tables.site_id], index=INDEX))
            written.append(paths[tables.site_id])
        backend.write_text(home.reports / INDEX, render_index(sites))
    return [*written, home.reports / INDEX]


def site_report(home: Home, name: str | None, title: str | None = None) -> str:
    """Return the report of a published site. The name may be left out where there is only one."""
    with open_published(home) as connection:
        site_id = published_site_id(connection, name)
        return render_site(next(Warehouse(connection).tables([site_id])), title=title)


def _stamp(built: Stamp, site_id: str) -> str:
    """Return a hash of everything that a site's report depends on. The report carries it in a meta tag."""
    return hashlib.sha256(f"{built.of_site(site_id)} {templates_hash()}".encode()).hexdigest()
