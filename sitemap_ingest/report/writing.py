"""Write the reports of the published warehouse."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.report.rendering import fingerprint, render_index, render_site
from sitemap_ingest.report.tables import Warehouse
from sitemap_ingest.storage.files import storage_errors, write_text
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published
from sitemap_ingest.warehouse.stamp import read_stamp

INDEX = "index.html"
_BYTES_BEFORE_THE_STAMP = 1024
_NAMES_IN_A_MESSAGE = 20


def file_name(site_id: str) -> str:
    """Return the name of a site's report. No two sites share one, and none is the index or lies in another folder."""
    name = re.sub(r"^\.|[^\w.-]", lambda found: f"~{ord(found[0]):x}~", site_id) + ".html"
    return f"~{name}" if name.lower() == INDEX else name


def write_reports(home: Home, site_ids: Sequence[str] | None = None) -> list[Path]:
    """Write the reports of these sites, or all that are out of date, and the index page. Return what was written."""
    written = []
    with open_published(home) as connection, storage_errors(home.reports):
        warehouse, built = Warehouse(connection), read_stamp(connection)
        sites = [site | {"file": file_name(site["site_id"])} for site in warehouse.sites]
        for site in sites:
            path = home.reports / site["file"]
            stamp = hashlib.sha256(f"{built.of_site(site['site_id'])} {fingerprint()}".encode()).hexdigest()
            if not _bears(path, stamp) if site_ids is None else site["site_id"] in site_ids:
                write_text(path, render_site(warehouse.site(site["site_id"]), stamp=stamp, index=INDEX))
                written.append(path)
        write_text(home.reports / INDEX, render_index(sites))
    return [*written, home.reports / INDEX]


def site_report(home: Home, name: str | None, title: str | None = None) -> str:
    """Return the report of a published site. The name may be left out where there is only one."""
    with open_published(home) as connection:
        warehouse = Warehouse(connection)
        names = [site["site_id"] for site in warehouse.sites]
        matches = [each for each in names if name is None or each.lower() == name.strip().lower()]
        if len(matches) != 1:
            cause = "holds several sites" if name is None else f"has no site named {name!r}"
            listed = ", ".join(names[:_NAMES_IN_A_MESSAGE]) + (", …" if names[_NAMES_IN_A_MESSAGE:] else "")
            raise SettingsError(f"{home.warehouse} {cause}. Pass --site with one of: {listed}.")
        return render_site(warehouse.site(matches[0]), title=title)


def _bears(path: Path, stamp: str) -> bool:
    try:
        with path.open("rb") as report:
            return stamp.encode() in report.read(_BYTES_BEFORE_THE_STAMP)
    except FileNotFoundError:
        return False
