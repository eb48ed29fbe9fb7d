"""Choose what a watch asks for, from the rows of a site's last audit."""

from __future__ import annotations

import hashlib
import posixpath
import random
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.sitemaps.documents import is_fresh
from sitemap_ingest.collect.sitemaps.listing import is_withheld
from sitemap_ingest.contracts.pages import PAGES
from sitemap_ingest.contracts.sitemaps import ROBOTS_FILES, SOURCES
from sitemap_ingest.parse.addresses import origin_of
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.reader import read_rows

LISTED_PAGES = 6
# This many sitemaps, and as many listed pages, are asked for even if the key pages do not all fit.
_BEFORE_KEY_PAGES = 2
_LISTED = ("panel", "rotation", "recheck")
_PAGE_COLUMNS = (
    *("url", "url_key", "selection", "http_status", "final_status", "final_key", "error_class"),
    *("is_html", "canonicals", "directives", "head_title"),
)
# A crawl of all pages can have millions of rows, and these are enough to find the sections.
_MAX_CANDIDATES = 2_000


class Subject(NamedTuple):
    """An address to ask for, and the row that the audit stored for it."""

    kind: Literal["robots", "sitemap", "page"]
    url: str
    row: Row


def subjects_of(site: Site, audit: StoredAudit, facts: Row) -> list[Subject]:
    """Return the subjects, the most important first. `facts` is the audit's row of `audits`.

    Equals are shuffled. So if the requests do not suffice for all, successive watches still get to each of them,
    without storing whose turn it is.
    """
    home_keys, named_keys = facts["home_keys"], [page["url_key"] for page in facts["key_pages"] or ()]
    pages = read_rows(audit.parts(PAGES), PAGES, _PAGE_COLUMNS)
    is_key = pc.is_in(pages["url_key"], pa.array([*home_keys, *named_keys], pa.string()))
    key_rows = {row["url_key"]: row for row in pages.filter(is_key).to_pylist()}
    is_listed = pc.is_in(pages["selection"], pa.array(_LISTED))
    others = pages.filter(pc.and_not(is_listed, is_key)).slice(0, _MAX_CANDIDATES).to_pylist()

    homes = _pages([key_rows.pop(key) for key in home_keys if key in key_rows])
    key_pages = _shuffled(_pages(list(key_rows.values())))
    listed = _shuffled(_pages(_of_different_sections(others, site.segments)))
    sitemaps = _shuffled(_sitemaps(site, audit, facts))
    origins = {origin_of(page.row["url_key"]) for page in (*homes, *key_pages, *listed)}
    robots = [
        Subject("robots", f"{row['origin']}/robots.txt", row)
        for row in audit.read(ROBOTS_FILES).to_pylist()
        if row["is_site"] or row["origin"] in origins
    ]
    few = _BEFORE_KEY_PAGES
    return [*robots, *homes, *sitemaps[:few], *listed[:few], *key_pages, *sitemaps[few:], *listed[few:]]


def _sitemaps(site: Site, audit: StoredAudit, facts: Row) -> list[Subject]:
    """Leave out the files that an audit does not ask for, since it could not record their change.

    It spares a file under `refetch_after`, and all files of a host that has asked for too long a wait.
    """

    def is_asked_for(row: Row) -> bool:
        if row["state"] == "failed":
            return bool(row["timing"] or not facts["long_wait_urls"])
        return row["state"] == "read" and not is_fresh(row, site.refetch_after)

    sources = audit.read(SOURCES)
    top = sources.filter(pc.equal(sources["depth"], 0)).to_pylist()
    return [Subject("sitemap", row["requested_url"], row) for row in top if row["requested_key"] and is_asked_for(row)]


def _pages(rows: Sequence[Row]) -> list[Subject]:
    # A stored address may hold a masked password. Its key has none.
    return [Subject("page", row["url_key"] if "@" in row["url"] else row["url"], row) for row in rows]


def _of_different_sections(rows: Sequence[Row], segments: Mapping[str, str]) -> list[Row]:
    """Take a page from each section in turn, the largest section first.

    The panel is preferred, since every audit fetches it. So a page that broke is still watched when it recovers.
    """
    usable = [
        row
        for row in rows
        if (row["is_html"] or row["error_class"]) and not is_withheld(row["final_status"], row["error_class"])
    ]
    root = posixpath.commonpath([_folder(row["url_key"]) for row in usable] or ["/"])
    sections = defaultdict(list)
    for row in sorted(usable, key=lambda row: (row["selection"] != "panel", _lot(row["url_key"]))):
        sections[_section(row["url_key"], root, segments)].append(row)
    turns = zip_longest(*sorted(sections.values(), key=len, reverse=True))
    return list(islice(filter(None, chain.from_iterable(turns)), LISTED_PAGES))


def _section(url_key: str, root: str, segments: Mapping[str, str]) -> str:
    """Return a page's segment, or else its first folder below the `root` of all pages. Numbered folders are one."""
    path = url_key.removeprefix(origin_of(url_key))
    folder = _folder(url_key).removeprefix(root).strip("/").partition("/")[0]
    prefixes = [prefix for prefix in segments.values() if path.startswith(prefix)]
    return max(prefixes, key=len, default=re.sub(r"\d+", "0", folder))


def _folder(url_key: str) -> str:
    return posixpath.dirname(urlsplit(url_key).path.rstrip("/")) or "/"


def _lot(url_key: str) -> bytes:
    return hashlib.sha256(url_key.encode()).digest()


def _shuffled(subjects: Sequence[Subject]) -> list[Subject]:
    return random.sample(subjects, len(subjects))
